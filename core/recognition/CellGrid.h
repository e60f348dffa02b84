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

/// Averages `Count` values for each pixel over the pixels around each cell, with the triangular window of SIFT's
/// spatial bins. `addRow(y, weight, sums)` adds `weight` times the values of a row of pixels to `sums`.
template <int Count, typename AddRow>
[[nodiscard]] CellGrid poolIntoCells(QSize pixels, const AddRow& addRow)
{
    constexpr std::array<float, 2UL * cellSide> window{1 / 32.0F, 3 / 32.0F, 5 / 32.0F, 7 / 32.0F,
                                                       7 / 32.0F, 5 / 32.0F, 3 / 32.0F, 1 / 32.0F};
    const auto pixelAt = [](int cell, int tap, int size) {
        return std::clamp(cell * cellSide - cellSide / 2 + tap, 0, size - 1);
    };
    using Values = Eigen::Array<float, 1, Count>;

    const int width = pixels.width() / cellSide;
    const int height = pixels.height() / cellSide;
    CellGrid grid{width, Matrix(width * height, Count)};
    Matrix columns(pixels.width(), Count);
    for (int y = 0; y < height; ++y) {
        columns.setZero();
        for (int tap = 0; tap < std::ssize(window); ++tap) {
            addRow(pixelAt(y, tap, pixels.height()), window[tap], columns.data());
        }
        for (int x = 0; x < width; ++x) {
            Values sum = Values::Zero();
            for (int tap = 0; tap < std::ssize(window); ++tap) {
                sum += window[tap] * Values::Map(&columns(pixelAt(x, tap, pixels.width()), 0));
            }
            Values::Map(&grid.cells(y * width + x, 0)) = sum;
        }
    }
    return grid;
}

} // namespace tinct
