#include "core/base/Parallel.h"

#include <QScopedValueRollback>
#include <QThread>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace tinct {

int coreCount()
{
    return QThread::idealThreadCount();
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body)
{
    static thread_local bool nested = false;
    const std::size_t threadCount = nested ? 1 : std::min<std::size_t>(count, coreCount());

    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;
    const auto work = [&] {
        const QScopedValueRollback guard(nested, nested || threadCount > 1);
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                body(index);
            }
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t i = 1; i < threadCount; ++i) {
            threads.emplace_back(work);
        }
        work();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void parallelFor(std::size_t count, const Job& job, const QString& activity,
                 const std::function<void(std::size_t)>& body)
{
    std::atomic<std::size_t> done = 0;
    job.report(activity, 0, count);
    parallelFor(count, [&](std::size_t index) {
        body(index);
        job.report(activity, ++done, count);
    });
}

} // namespace tinct
