#include "core/features/Votes.h"

namespace tinct {
namespace {

constexpr float shapeWidth = 14.0F; ///< Bits, of the Gaussian weighting of Jégou, Douze and Schmid 2009.
constexpr float colorWidth = 12.0F;
constexpr float colorFloor = 0.3F;    ///< Color helps but has no veto: a gray or recolored copy still matches.
constexpr float fewestFeatures = 200; ///< Below this, one chance match would count for too much.

float gaussian(std::size_t distance, float width)
{
    return std::exp(-static_cast<float>(distance * distance) / (width * width));
}

} // namespace

VoteTable::VoteTable()
{
    for (std::size_t distance = 0; distance < m_shape.size(); ++distance) {
        m_shape[distance] = gaussian(distance, shapeWidth);
    }
    for (std::size_t distance = 0; distance < m_color.size(); ++distance) {
        m_color[distance] = std::lerp(colorFloor, 1.0F, gaussian(distance, colorWidth));
    }
}

float voteScale(std::size_t featureCount)
{
    return 1 / std::sqrt(std::max(fewestFeatures, static_cast<float>(featureCount)));
}

} // namespace tinct
