#include "core/recognition/Exposure.h"

#include "core/color/PixelSample.h"
#include "core/imaging/Pixels.h"
#include "core/recognition/Patches.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

namespace tinct {
namespace {

std::array<std::uint8_t, 256> toneCurve(const LevelCounts& counts)
{
    constexpr double clippedShare = 0.01;
    constexpr int narrowestRange = 96; // Keeps the noise of a flat picture from becoming texture.
    constexpr double usualMean = 0.42;

    LevelCounts running{};
    std::partial_sum(counts.begin(), counts.end(), running.begin());
    const auto quantile = [&](double share) {
        return static_cast<int>(std::ranges::lower_bound(running, share * running.back()) - running.begin());
    };
    const int dark = quantile(clippedShare);
    const int range = std::max(quantile(1 - clippedShare) - dark, narrowestRange);
    const int black = std::min(dark, 255 - range);
    const auto stretched = [&](int level) {
        return std::clamp((level - black) / static_cast<double>(range), 0.0, 1.0);
    };

    double mean = 0;
    for (int level = 0; level < 256; ++level) {
        mean += stretched(level) * counts[level] / running.back();
    }
    const double gamma = std::sqrt(std::log(usualMean) / std::log(std::clamp(mean, 0.05, 0.8)));
    std::array<std::uint8_t, 256> curve{};
    for (int level = 0; level < 256; ++level) {
        curve[level] = static_cast<std::uint8_t>(std::lround(255 * std::pow(stretched(level), gamma)));
    }
    return curve;
}

} // namespace

QImage withStandardExposure(const QImage& pixels)
{
    QImage result = resized(pixels, cellsAt(pixels.size(), 0) * cellSide);
    const std::span all(reinterpret_cast<Pixel*>(result.bits()), result.sizeInBytes() / sizeof(Pixel));
    if (result.hasAlphaChannel()) { // On gray, which shows both dark and light outlines.
        for (Pixel& pixel : all) {
            for (std::uint8_t* level : {&pixel.color.r, &pixel.color.g, &pixel.color.b}) {
                *level = static_cast<std::uint8_t>(128 + (*level - 128) * pixel.opacity / 255);
            }
            pixel.opacity = 255;
        }
    }
    const auto curve = toneCurve(countLevels(all));
    for (Pixel& pixel : all) {
        pixel = {{curve[pixel.color.r], curve[pixel.color.g], curve[pixel.color.b]}};
    }
    result.reinterpretAsFormat(QImage::Format_RGBX8888);
    return result;
}

} // namespace tinct
