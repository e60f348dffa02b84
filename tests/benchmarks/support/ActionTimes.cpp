#include "tests/benchmarks/support/ActionTimes.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QTimer>

#include <malloc.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <span>
#include <thread>

namespace tinct::test {
namespace {

using namespace std::chrono_literals;

/// In milliseconds: the time, and the CPU time of this thread.
std::array<double, 2> clocks()
{
    const auto read = [](clockid_t clock) {
        timespec now{};
        ::clock_gettime(clock, &now);
        return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
    };
    return {read(CLOCK_MONOTONIC), read(CLOCK_THREAD_CPUTIME_ID)};
}

/// The longest time between two turns of the event loop during `work`, by both clocks.
std::array<double, 2> longestStall(const std::function<void()>& work)
{
    std::array last = clocks();
    std::array<double, 2> longest{};
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.callOnTimeout([&] {
        const std::array now = clocks();
        longest = {std::max(longest[0], now[0] - last[0]), std::max(longest[1], now[1] - last[1])};
        last = now;
    });
    pulse.start(1ms);
    work();
    return longest;
}

double peakMegabytes(const std::function<void()>& work)
{
    double peak = 0;
    std::jthread watcher([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(30ms)) {
            peak = std::max(peak, anonymousMegabytes("/proc/self"));
        }
    });
    work();
    watcher = {};
    return peak;
}

/// Until the process is all but idle, so that the next action starts afresh. Work that goes on and on is left to it.
void comeToRest()
{
    for (const QDeadlineTimer patience(3s); !patience.hasExpired();) {
        if (const Cost cost = costOf([] { runUntil([] { return true; }, 30ms); }); cost.cpuMilliseconds < 5) {
            return;
        }
    }
}

} // namespace

void runUntil(const std::function<bool()>& isDone, std::chrono::milliseconds interval)
{
    QEventLoop loop;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    timer.callOnTimeout([&, patience = QDeadlineTimer(30min)] {
        if (isDone()) {
            loop.quit();
        } else if (patience.hasExpired()) {
            qFatal("Gave up waiting for the window.");
        }
    });
    timer.start(interval);
    loop.exec();
}

void ActionTimes::measure(const std::function<void()>& gesture, const std::vector<Outcome>& outcomes)
{
    comeToRest();
    std::vector<Cost> costs;
    const auto act = [&] {
        Cost sum = costOf(gesture);
        for (const Outcome& outcome : outcomes) {
            const Cost more = costOf([&] {
                runUntil(outcome.isReached);
                QCoreApplication::sendPostedEvents(); // Among them is the request to paint.
            });
            sum = {sum.milliseconds + more.milliseconds, sum.cpuMilliseconds + more.cpuMilliseconds};
            costs.push_back(sum);
        }
        comeToRest();
    };
    std::array<double, 2> stalls{};
    const double megabytes = peakMegabytes([&] { stalls = longestStall(act); });

    for (std::size_t i = 0; const Outcome& outcome : outcomes) {
        costs[i].megabytes = megabytes;
        Row& row = record(outcome.name, costs[i++]);
        row.stall = std::max(row.stall, stalls[0]);
        row.stallCpu = std::max(row.stallCpu, stalls[1]);
        if (!outcome.baseline.empty()) {
            row.baselineSum += costOf(outcome.baseline).milliseconds;
            row.baselineName.clear();
            for (const std::string& word : std::span(outcome.baseline).first(outcome.baseline.size() - 1)) {
                row.baselineName += word + ' '; // The last word is the file.
            }
        }
    }
}

void ActionTimes::add(const std::string& name, const Cost& cost)
{
    record(name, cost);
}

ActionTimes::Row& ActionTimes::record(const std::string& name, const Cost& cost)
{
    const auto found = std::ranges::find(m_rows, name, &Row::name);
    Row& row = found == m_rows.end() ? m_rows.emplace_back(Row{name}) : *found;
    ++row.rounds;
    row.sum = {row.sum.milliseconds + cost.milliseconds, row.sum.cpuMilliseconds + cost.cpuMilliseconds,
               std::max(row.sum.megabytes, cost.megabytes)};
    return row;
}

void ActionTimes::printTable(const std::string& title)
{
    std::printf("\n%-50s %8s %8s %8s %8s %6s\n", title.c_str(), "ms", "CPU ms", "stall", "its CPU", "MB");
    m_firstTitle = m_firstTitle.empty() ? title : m_firstTitle;
    for (const Row& row : std::exchange(m_rows, {})) {
        const double milliseconds = row.sum.milliseconds / row.rounds;
        std::printf("%-50s %8.1f %8.0f %8.1f %8.1f %6.0f", row.name.c_str(), milliseconds,
                    row.sum.cpuMilliseconds / row.rounds, row.stall, row.stallCpu, row.sum.megabytes);
        if (row.baselineSum > 0) {
            std::printf("  %5.2f x %s", row.sum.milliseconds / row.baselineSum, row.baselineName.c_str());
        } else if (const auto [first, isNew] = m_firstMilliseconds.emplace(row.name, milliseconds); !isNew) {
            std::printf("  %5.2f x %s", milliseconds / first->second, m_firstTitle.c_str());
        }
        std::puts("");
    }
    std::fflush(stdout);
    ::malloc_trim(0); // So that the next table does not count what this window has left behind.
}

} // namespace tinct::test
