#include "core/features/Votes.h"

namespace tinct {
namespace {

constexpr float fewestFeatures = 200; ///< Below this, one chance match would count for too much.

float gaussian(std::size_t distance, float width)
{
    return std::exp(-static_cast<float>(distance * distance) / (width * width));
}

} // namespace

VoteTable::VoteTable(const VoteOptions& options)
{
    for (std::size_t distance = 0; distance < m_shape.size(); ++distance) {
        m_shape[distance] = gaussian(distance, options.shapeWidth);
    }
    for (std::size_t distance = 0; distance < m_color.size(); ++distance) {
        m_color[distance] = std::lerp(options.colorFloor, 1.0F, gaussian(distance, options.colorWidth));
    }
}

float voteScale(std::size_t featureCount)
{
    return 1 / std::sqrt(std::max(fewestFeatures, static_cast<float>(featureCount)));
}

} // namespace tinct
