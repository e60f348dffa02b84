#include "core/recognition/Patches.h"

#include "core/imaging/Thumbnail.h"

#include <cmath>

namespace tinct {

QSize cellsAt(QSize picture, int level)
{
    // Rounding level 0 first gives a picture and its resized copy the same grid at every level.
    constexpr int longSide = thumbnailSide / cellSide;
    const QSize smallest(patchCells, patchCells);
    const QSize finest = QSizeF(picture).scaled(longSide, longSide, Qt::KeepAspectRatio).toSize().expandedTo(smallest);
    return (finest / std::exp2(level / 2.0)).expandedTo(smallest);
}

std::vector<Patch> patchesOf(QSize picture, PatchDensity density)
{
    const int thinnedLevels = density == PatchDensity::Dense ? 1 : 3;
    std::vector<Patch> patches;
    for (int level = 0; level < levelCount; ++level) {
        const QSize cells = cellsAt(picture, level);
        const QSizeF cell(1.0 / cells.width(), 1.0 / cells.height());
        const int step = level < thinnedLevels ? 2 : 1;
        for (int y = 0; y + patchCells <= cells.height(); y += step) {
            for (int x = 0; x + patchCells <= cells.width(); x += step) {
                patches.push_back({level, {x, y}, {QPointF(x * cell.width(), y * cell.height()), cell * patchCells}});
            }
        }
    }
    return patches;
}

} // namespace tinct
