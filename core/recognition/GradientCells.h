#pragma once

#include "core/recognition/CellGrid.h"

#include <QImage>

namespace tinct {

/// Directions start to the right and turn toward the bottom.
constexpr int orientationCount = 8;

/// For each cell, a histogram of gradient directions for the brightness, one for red against green, and one for yellow
/// against blue. A change from black to white over two pixels has size 1. Both sides of the picture are
/// whole cells, and at least a patch long.
[[nodiscard]] CellGrid gradientCells(const QImage& pixels);

/// The direction that a mirror turns another into.
[[nodiscard]] constexpr int mirrorDirection(int direction)
{
    return (orientationCount * 3 / 2 - direction) % orientationCount;
}

} // namespace tinct
