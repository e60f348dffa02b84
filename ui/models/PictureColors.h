#pragma once

#include "core/color/MainColors.h"
#include "core/library/searching/Search.h"

namespace tinct {

/// A picture's colors as the inspection views show them. Make one inside a job.
struct PictureColors {
    PictureColors(const QImage& pixels, const Palette& palette);

    std::vector<ColorShare> main;
    ColorHistogram raw;      ///< What covers the picture.
    ColorHistogram weighted; ///< What search compares.
};

/// A result, and what it was found by.
struct Match {
    Example example;
    SearchResult result;
    MatchOptions options;

    /// Such as "Same scene · 82%".
    [[nodiscard]] QString verdict() const;
};

/// The one that search uses now. It may block.
[[nodiscard]] Palette paletteInUse(Library& library);

/// The palette's indices, in the order in which people would lay out its colors.
[[nodiscard]] std::vector<int> perceptualOrder(const Palette& palette);

/// The picture with each pixel in its palette color.
[[nodiscard]] QImage redrawn(QImage pixels, const Palette& palette);

/// The picture in dim gray, but for the pixels of one palette color.
[[nodiscard]] QImage withColorLit(QImage pixels, const Palette& palette, int color);

/// Such as "#c0392b · red".
[[nodiscard]] QString colorText(Rgb color);

} // namespace tinct
