#pragma once

#include "core/color/Histogram.h"

namespace tinct {

/// A color and how much of a picture it covers, from 0 to 1.
struct ColorShare {
    Rgb color;
    float share = 0;
};

/// The few colors that a person would name for a picture: largest share first, summing to 1. Each is the mean of its
/// pixels, so no palette is involved. Empty if nothing is visible.
[[nodiscard]] std::vector<ColorShare> mainColors(const PixelSample& sample);

/// The same from a histogram, such as the mean one of a folder.
[[nodiscard]] std::vector<ColorShare> mainColors(const ColorHistogram& histogram, const Palette& palette);

/// Every color of the palette in its order, with its share in the histogram.
[[nodiscard]] std::vector<ColorShare> paletteColors(const ColorHistogram& histogram, const Palette& palette);

} // namespace tinct
