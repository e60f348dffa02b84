#pragma once

#include "core/base/Job.h"

#include <chrono>
#include <mutex>

namespace tinct {

/// For a mutex that another thread may hold for long. Throws Cancelled.
[[nodiscard]] inline std::unique_lock<std::timed_mutex> lockUnlessCancelled(std::timed_mutex& mutex, const Job& job)
{
    std::unique_lock lock(mutex, std::defer_lock);
    // The thread sanitizer of GCC 12 does not follow a wait by the steady clock.
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) {
        job.throwIfCancelled();
    }
    return lock;
}

} // namespace tinct
