#pragma once

#include "core/color/PixelSample.h"

#include <array>

namespace tinct {

/// Where a picture's colors are: the mean Lab color of each cell of an 8 x 8 grid, whatever the picture's shape.
/// A row holds one quarter of every 2 x 2 block of cells, so that a block is the sum of a column.
using ColorLayout = std::array<std::array<std::int8_t, 48>, 4>;

[[nodiscard]] ColorLayout colorLayout(const PixelSample& sample);

/// Rough blobs of color, to be compared with layouts. What is left transparent may be any color.
class Sketch {
public:
    explicit Sketch(const PixelSample& painted);

    [[nodiscard]] bool isBlank() const { return m_coverage == 0; }

    /// From 0 to 1. It rests mostly on the 4 x 4 blocks, since nobody paints to an eighth of the picture.
    [[nodiscard]] float similarity(const ColorLayout& layout) const;

private:
    ColorLayout m_colors;
    ColorLayout m_weights{}; ///< How much of each cell is painted.
    int m_coverage = 0;
};

} // namespace tinct
