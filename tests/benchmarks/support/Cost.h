#pragma once

#include "core/base/Path.h"

#include <functional>
#include <string>
#include <vector>

namespace tinct::test {

struct Cost {
    double milliseconds = 0;    ///< By the clock.
    double cpuMilliseconds = 0; ///< With that of child processes.
    double megabytes = 0;       ///< For a program: its peak memory outside mapped files, with that of its children.
};

/// Runs a program from the PATH with its output thrown away. Throws Error if it fails.
[[nodiscard]] Cost costOf(const std::vector<std::string>& command);

[[nodiscard]] Cost costOf(const std::function<void()>& work);

/// The memory outside mapped files of a process, such as /proc/self, with that of its children.
[[nodiscard]] double anonymousMegabytes(const Path& process);

} // namespace tinct::test
