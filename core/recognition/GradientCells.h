#pragma once

#include "core/recognition/CellGrid.h"

#include <QImage>

namespace tinct {

/// Directions start to the right and turn toward the bottom.
constexpr int orientationCount = 8;

/// For each cell, a histogram of gradient directions for the brightness, one for red against green, and one for yellow
/// against blue. A change from black to white over two pixels has size 1.
[[nodiscard]] CellGrid gradientCells(const QImage& pixels);

/// Each cell's histograms as a mirror would show them. The cells stay where they are.
[[nodiscard]] CellGrid withMirroredGradients(const CellGrid& grid);

} // namespace tinct
