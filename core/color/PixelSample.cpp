#include "core/color/PixelSample.h"

#include <algorithm>
#include <cmath>

namespace tinct {

PixelSample samplePixels(const QImage& pixels)
{
    constexpr double pixelCount = 16384;
    constexpr long shortestSide = 8; // Every cell of the color layout gets a pixel.
    const double aspect = static_cast<double>(pixels.width()) / pixels.height();
    const auto side = [&](double length) {
        return static_cast<int>(std::clamp(std::lround(length), shortestSide, 2048L));
    };
    PixelSample sample{side(std::sqrt(pixelCount * aspect)), side(std::sqrt(pixelCount / aspect)), {}};

    // Picking pixels, where resizing would average them, invents no colors along edges.
    std::vector<int> columns(sample.width);
    for (int x = 0; x < sample.width; ++x) {
        columns[x] = static_cast<int>((x + 0.5) * pixels.width() / sample.width);
    }
    sample.pixels.reserve(static_cast<std::size_t>(sample.width) * sample.height);
    for (int y = 0; y < sample.height; ++y) {
        const Pixel* row = pixelRow(pixels, static_cast<int>((y + 0.5) * pixels.height() / sample.height));
        for (const int x : columns) {
            sample.pixels.push_back(row[x]);
        }
    }
    return sample;
}

} // namespace tinct
