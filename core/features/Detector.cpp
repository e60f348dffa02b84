#include "core/features/Detector.h"

#include "core/features/AffineShape.h"
#include "core/features/Hessian.h"

#include <algorithm>
#include <array>

namespace tinct {
namespace {

constexpr int gridSide = 6;
constexpr float scalePreference = 0.5F; ///< Large regions survive shrinking, blur and noise.
constexpr float crowdingPenalty = 0.5F; ///< So that one busy corner cannot take every region from the rest.
constexpr float borderMargin = 2.0F;    ///< In units of scale. Nearer the border, most of a patch would be made up.

/// The `count` keypoints most worth describing, in their original order, which is the order of memory.
std::vector<Region> bestOf(const std::vector<Keypoint>& keypoints, QSize size, std::size_t count)
{
    struct Candidate {
        float merit;
        std::uint32_t index;
    };
    const auto width = static_cast<float>(size.width());
    const auto height = static_cast<float>(size.height());
    const auto isBetter = [](const Candidate& a, const Candidate& b) {
        return a.merit > b.merit || (a.merit == b.merit && a.index < b.index);
    };

    std::array<std::vector<Candidate>, std::size_t{gridSide} * gridSide> cells;
    for (std::uint32_t index = 0; index < keypoints.size(); ++index) {
        const auto [x, y, scale, contrast] = keypoints[index];
        if (std::min({x, y, width - 1 - x, height - 1 - y}) >= borderMargin * scale) {
            const int cell =
                static_cast<int>(y / height * gridSide) * gridSide + static_cast<int>(x / width * gridSide);
            cells[cell].push_back({contrast * std::pow(scale, scalePreference), index});
        }
    }
    std::vector<Candidate> candidates;
    for (std::vector<Candidate>& cell : cells) {
        std::ranges::sort(cell, isBetter);
        float crowd = 4;
        for (const Candidate& candidate : cell) {
            candidates.push_back({candidate.merit * std::pow(++crowd, -crowdingPenalty), candidate.index});
        }
    }
    if (candidates.size() > count) {
        std::ranges::nth_element(candidates, candidates.begin() + static_cast<std::ptrdiff_t>(count), isBetter);
        candidates.resize(count);
    }
    std::ranges::sort(candidates, {}, &Candidate::index);

    std::vector<Region> regions;
    regions.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
        const Keypoint& keypoint = keypoints[candidate.index];
        regions.push_back(Region::circle(keypoint.x, keypoint.y, keypoint.scale));
    }
    return regions;
}

} // namespace

std::vector<Region> detectRegions(const ScaleSpace& space, const DetectorOptions& options)
{
    std::vector<Region> regions = bestOf(findKeypoints(space), space.size(), options.count);
    adaptShapes(space, regions);
    return oriented(space, regions, options.rivalShare);
}

} // namespace tinct
