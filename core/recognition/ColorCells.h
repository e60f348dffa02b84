#pragma once

#include "core/color/ColorNames.h"
#include "core/recognition/CellGrid.h"

#include <QImage>

namespace tinct {

constexpr int hueBinCount = 36;

/// The names, the hues, and a zero that fills the last SIMD vector.
constexpr int nameAndHueSize = colorNameCount + hueBinCount + 1;

constexpr int labCellSize = 2 * channelCount;

/// The mean and the deviation of each cell's Lab colors. Chroma is compressed, so that the differences between dull
/// colors count too.
[[nodiscard]] CellGrid labCells(const QImage& pixels);

/// The mean probabilities of the color names, and a histogram of hues. A pixel's hue counts by its chroma, as it is
/// mere noise near gray (van de Weijer and Schmid 2006).
[[nodiscard]] CellGrid nameAndHueCells(const QImage& pixels);

} // namespace tinct
