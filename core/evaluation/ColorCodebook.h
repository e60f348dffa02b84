#pragma once

#include "core/color/Histogram.h"
#include "core/color/PaletteLearning.h"

namespace tinct::evaluation {

/// Some colors, and the way to count a picture's pixels under them.
struct ColorCodebook {
    std::vector<Lab> colors;
    std::function<ColorHistogram(const PixelSample&)> count;
};

[[nodiscard]] ColorCodebook codebookOf(const Palette& palette);

/// L, a and b each cut into equal bins over the range that sRGB reaches. Many of the cells hold no real color.
[[nodiscard]] ColorCodebook structuredCodebook(int binsPerAxis);

/// The colors of learnPalette(), from the output of collectDominantColors(), which any number of them can share.
[[nodiscard]] ColorCodebook learnCodebook(const std::vector<Lab>& dominantColors, int size, const Job& job = {});

/// The same with distances in RGB, both to cluster and to count.
[[nodiscard]] ColorCodebook learnCodebookInRgb(const std::vector<Lab>& dominantColors, int size, const Job& job = {});

} // namespace tinct::evaluation
