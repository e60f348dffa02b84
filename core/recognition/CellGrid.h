#pragma once

#include "core/numeric/Matrix.h"
#include "core/recognition/Patches.h"

#include <algorithm>
#include <array>

namespace tinct {

/// Some values for each cell of a pyramid level. Overlapping patches share their cells, which is what makes dense
/// description cheap: a descriptor is a copy of sixteen of them.
struct CellGrid {
    int width = 0;
    Matrix cells; ///< A row for each cell, row by row.

    [[nodiscard]] auto at(QPoint cell) const { return cells.row(cell.y() * width + cell.x()); }
};

/// The three values of a color, in any color space.
constexpr int channelCount = 3;

/// A cell averages the pixels around it under the triangular window of SIFT's spatial bins. The window starts half a
/// cell early, rises over four pixels by these weights, and falls over the next four, where that of the next cell
/// rises. A picture's outermost pixels repeat beyond its edges.
constexpr std::array<float, cellSide> risingWindow{1 / 32.0F, 3 / 32.0F, 5 / 32.0F, 7 / 32.0F};
constexpr std::array<float, cellSide> fallingWindow{7 / 32.0F, 5 / 32.0F, 3 / 32.0F, 1 / 32.0F};

/// The pixel, of `size` along an axis, that is at step `tap` of the rising window of a cell.
[[nodiscard]] constexpr int pixelAt(int cell, int tap, int size)
{
    return std::clamp(cell * cellSide - cellSide / 2 + tap, 0, size - 1);
}

} // namespace tinct
