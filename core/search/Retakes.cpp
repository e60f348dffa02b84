#include "core/search/Retakes.h"

#include "core/search/Kinship.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t fewestInliers = 25;
constexpr float leastSpread = 0.07F;

/// The share of a picture that holds most of the inliers, whatever a few strays do.
float spreadOf(const Alignment& alignment, const LocalFeatures& features, std::uint16_t FeatureMatch::* side)
{
    const auto extent = [&](float Region::* axis, int length) {
        std::vector<float> values;
        for (const FeatureMatch& match : alignment.inliers) {
            values.push_back(features.regions[match.*side].unpacked().*axis);
        }
        std::ranges::sort(values);
        const std::size_t strays = values.size() / 8;
        return (values[values.size() - 1 - strays] - values[strays]) / static_cast<float>(length);
    };
    return extent(&Region::x, features.size.width()) * extent(&Region::y, features.size.height());
}

} // namespace

bool isRetake(const Alignment& alignment, const LocalFeatures& query, const LocalFeatures& result)
{
    return showsSameScene(alignment) && alignment.inliers.size() >= fewestInliers
        && spreadOf(alignment, query, &FeatureMatch::query) >= leastSpread
        && spreadOf(alignment, result, &FeatureMatch::result) >= leastSpread;
}

} // namespace tinct
