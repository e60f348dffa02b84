#pragma once

#include "core/features/FeatureModel.h"

#include <array>
#include <bit>

namespace tinct {

/// Gaussian weights of the Hamming distances between codes (Jégou, Douze and Schmid 2009).
struct VoteOptions {
    float shapeWidth = 14;   ///< In bits.
    float colorWidth = 12;   ///< In bits.
    float colorFloor = 0.3F; ///< What is left of a vote whose colors differ wholly. At 1, color is ignored.
};

/// What two features with the same word count for, from the Hamming distances between their codes.
class VoteTable {
public:
    static constexpr int shapeLimit = 24; ///< Shape codes that differ in more bits do not match.

    explicit VoteTable(const VoteOptions& options = {});

    /// From 1 for equal codes toward 0. `shapeDistance` is at most `shapeLimit`.
    [[nodiscard]] float operator()(int shapeDistance, ColorCode first, ColorCode second) const
    {
        return m_shape[shapeDistance] * m_color[std::popcount(first ^ second)];
    }

private:
    std::array<float, shapeLimit + 1> m_shape;
    std::array<float, 8 * sizeof(ColorCode) + 1> m_color;
};

/// What a picture's votes are multiplied by, so that having many features is no advantage in itself.
[[nodiscard]] float voteScale(std::size_t featureCount);

} // namespace tinct
