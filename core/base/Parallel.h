#pragma once

#include "core/base/Job.h"

#include <cstddef>
#include <functional>

namespace tinct {

/// The number of cores that this process may use.
[[nodiscard]] int coreCount();

/// Calls `body` once for each index below `count`, on all cores, and rethrows the first exception.
/// Inside another parallelFor it runs on the calling thread.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// The same, reporting each finished index to `job` and stopping when it is cancelled.
void parallelFor(std::size_t count, const Job& job, const QString& activity,
                 const std::function<void(std::size_t)>& body);

} // namespace tinct
