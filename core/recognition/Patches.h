#pragma once

#include <QRectF>
#include <QSize>

#include <vector>

namespace tinct {

constexpr int cellSide = 4;   ///< In pixels of a pyramid level.
constexpr int patchCells = 4; ///< A patch is 4 x 4 cells, as in SIFT.
constexpr int levelCount = 6; ///< Each level is smaller than the last by the root of 2.

/// The size in cells of one level of a picture's pyramid. Level 0 has the long side of a thumbnail.
[[nodiscard]] QSize cellsAt(QSize picture, int level);

/// A square on the regular grid that photos are described on.
struct Patch {
    int level = 0;
    QPoint cell; ///< Its top left cell.
    QRectF area; ///< In fractions of the picture's width and height.
};

enum class PatchDensity {
    Sparse, ///< About 2,500 patches, for visual words, which are stored one by one.
    Dense,  ///< About 5,000, for summaries, whose size does not depend on it.
};

/// The patches of a picture of some shape, level by level and row by row. There is always at least one.
[[nodiscard]] std::vector<Patch> patchesOf(QSize picture, PatchDensity density);

} // namespace tinct
