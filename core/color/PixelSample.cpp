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
    sample.pixels.resize(static_cast<std::size_t>(sample.width) * sample.height);
    auto next = sample.pixels.begin();
    for (int y = 0; y < sample.height; ++y) {
        const Pixel* row = pixelRow(pixels, static_cast<int>((y + 0.5) * pixels.height() / sample.height));
        next = std::ranges::transform(columns, next, [row](int x) { return row[x]; }).out;
    }
    return sample;
}

LevelCounts countLevels(std::span<const Pixel> pixels)
{
    std::array<LevelCounts, 3> counts{}; // Apart, or in a gray picture each addition would wait for the last.
    for (const auto [color, opacity] : pixels) {
        counts[0][color.r] += opacity;
        counts[1][color.g] += opacity;
        counts[2][color.b] += opacity;
    }
    for (std::size_t level = 0; level < counts[0].size(); ++level) {
        counts[0][level] += counts[1][level] + counts[2][level];
    }
    return counts[0];
}

} // namespace tinct
