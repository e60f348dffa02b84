#pragma once

#include "core/color/Lab.h"

#include <QImage>

#include <array>
#include <span>
#include <vector>

namespace tinct {

/// A pixel of a picture in the format of Picture::pixels.
struct Pixel {
    Rgb color;
    std::uint8_t opacity = 255;
};

[[nodiscard]] inline const Pixel* pixelRow(const QImage& pixels, int y)
{
    return reinterpret_cast<const Pixel*>(pixels.constScanLine(y));
}

/// A picture resampled to about 16,384 pixels, which is what global colors are measured on (Wengert et al., 2.1).
struct PixelSample {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels; ///< Row by row.
};

[[nodiscard]] PixelSample samplePixels(const QImage& pixels);

/// How often each level occurs in any of the three channels, with each pixel counted by its opacity.
using LevelCounts = std::array<int, 256>;

/// Takes up to a million pixels.
[[nodiscard]] LevelCounts countLevels(std::span<const Pixel> pixels);

} // namespace tinct
