#include "tests/benchmarks/support/Cost.h"

#include "core/base/Error.h"

#include <QProcess>

#include <sys/resource.h>

#include <chrono>
#include <fstream>

namespace tinct::test {
namespace {

double cpuMilliseconds(int who)
{
    rusage usage{};
    ::getrusage(who, &usage);
    const auto milliseconds = [](timeval time) {
        return 1e3 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_usec);
    };
    return milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
}

std::vector<Path> childrenOf(const Path& process)
{
    std::vector<Path> all;
    std::error_code ended;
    for (std::filesystem::directory_iterator thread(process / "task", ended), end; !ended && thread != end;
         thread.increment(ended)) {
        std::ifstream children(thread->path() / "children");
        for (std::string child; children >> child;) {
            all.emplace_back("/proc/" + child);
        }
    }
    return all;
}

/// Of this process, and of its children whether they have ended or not.
double familyCpuMilliseconds()
{
    double milliseconds = cpuMilliseconds(RUSAGE_SELF) + cpuMilliseconds(RUSAGE_CHILDREN);
    for (const Path& child : childrenOf("/proc/self")) {
        double nanoseconds = 0;
        std::ifstream(child / "schedstat") >> nanoseconds;
        milliseconds += nanoseconds / 1e6;
    }
    return milliseconds;
}

} // namespace

double anonymousMegabytes(const Path& process)
{
    double megabytes = 0;
    std::ifstream status(process / "status");
    for (std::string word; status >> word;) {
        if (double kilobytes = 0; word == "RssAnon:" && status >> kilobytes) {
            megabytes = kilobytes * 1024 / 1e6;
        }
    }
    for (const Path& child : childrenOf(process)) {
        megabytes += anonymousMegabytes(child);
    }
    return megabytes;
}

Cost costOf(const std::vector<std::string>& command)
{
    QStringList words;
    for (const std::string& word : command) {
        words << toText(word);
    }
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    double peak = 0;
    const double before = cpuMilliseconds(RUSAGE_CHILDREN);
    const Cost cost = costOf([&] {
        process.start(words.front(), words.mid(1));
        while (!process.waitForFinished(10) && process.state() != QProcess::NotRunning) {
            peak = std::max(peak, anonymousMegabytes("/proc/" + std::to_string(process.processId())));
        }
    });
    if (process.error() == QProcess::FailedToStart || process.exitStatus() != QProcess::NormalExit
        || process.exitCode() != 0) {
        throw Error(words.join(' ') + " failed: " + QString::fromUtf8(process.readAllStandardError()));
    }
    return {cost.milliseconds, cpuMilliseconds(RUSAGE_CHILDREN) - before, peak};
}

Cost costOf(const std::function<void()>& work)
{
    const double cpuBefore = familyCpuMilliseconds();
    const auto start = std::chrono::steady_clock::now();
    work();
    return {std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(),
            familyCpuMilliseconds() - cpuBefore};
}

} // namespace tinct::test
