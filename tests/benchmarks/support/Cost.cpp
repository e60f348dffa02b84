#include "tests/benchmarks/support/Cost.h"

#include "core/base/Error.h"
#include "core/base/Path.h"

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

double anonymousMegabytes(const std::string& process)
{
    double megabytes = 0;
    std::ifstream status("/proc/" + process + "/status");
    for (std::string word; status >> word;) {
        if (double kilobytes = 0; word == "RssAnon:" && status >> kilobytes) {
            megabytes = kilobytes * 1024 / 1e6;
        }
    }
    std::error_code ended;
    for (std::filesystem::directory_iterator thread("/proc/" + process + "/task", ended), end; !ended && thread != end;
         thread.increment(ended)) {
        std::ifstream children(thread->path() / "children");
        for (std::string child; children >> child;) {
            megabytes += anonymousMegabytes(child);
        }
    }
    return megabytes;
}

} // namespace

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
            peak = std::max(peak, anonymousMegabytes(std::to_string(process.processId())));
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
    const auto cpu = [] { return cpuMilliseconds(RUSAGE_SELF) + cpuMilliseconds(RUSAGE_CHILDREN); };
    const double cpuBefore = cpu();
    const auto start = std::chrono::steady_clock::now();
    work();
    return {std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(),
            cpu() - cpuBefore};
}

} // namespace tinct::test
