#pragma once

#include <span>
#include <vector>

namespace tinct {

/// A way from a place with a surplus to one with a shortage.
struct Route {
    int from = 0;
    int to = 0;
    int gain = 0; ///< For each unit sent. The time taken follows the largest of these, so they should be small.
};

/// The most that can be gained by sending surplus along routes, exactly. `surplus` is negative where there is a
/// shortage; neither has to be used up. OpenCV's solver is for dense problems, and far slower on these sparse ones.
[[nodiscard]] float largestGain(std::vector<float> surplus, std::span<const Route> routes);

} // namespace tinct
