#pragma once

#include <ctime>
#include <functional>

namespace tinct::test {

/// Of this process's threads. It is for short work, to which costOf() would add its search for child processes.
inline double cpuMillisecondsOf(const std::function<void()>& work)
{
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace tinct::test
