#include "core/color/Histogram.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace tinct {
namespace {

/// A new level for each of the 256, applied to all three channels alike.
using ToneCurve = std::array<std::uint8_t, 256>;
using LevelShares = std::array<float, 256>;

template <typename Function>
ToneCurve toneCurve(Function map)
{
    ToneCurve curve{};
    for (std::size_t level = 0; level < curve.size(); ++level) {
        curve[level] =
            static_cast<std::uint8_t>(std::lround(255 * std::clamp(map(static_cast<float>(level) / 255), 0.0F, 1.0F)));
    }
    return curve;
}

LevelShares levelShares(const PixelSample& sample)
{
    LevelShares shares{};
    for (const auto [color, opacity] : sample.pixels) {
        shares[color.r] += opacity;
        shares[color.g] += opacity;
        shares[color.b] += opacity;
    }
    normalizeL1(shares);
    return shares;
}

float percentile(const LevelShares& shares, float fraction)
{
    std::size_t level = 0;
    for (float below = shares[0]; below < fraction && level + 1 < shares.size();) {
        below += shares[++level];
    }
    return static_cast<float>(level) / 255;
}

ToneCurve contrastStretch(const LevelShares& shares)
{
    const float low = percentile(shares, 0.01F);
    const float high = percentile(shares, 0.99F);
    return toneCurve([&](float level) { return high > low ? (level - low) / (high - low) : level; });
}

ToneCurve exposureCorrection(const LevelShares& shares)
{
    float mean = 0;
    for (std::size_t level = 0; level < shares.size(); ++level) {
        mean += shares[level] * static_cast<float>(level) / 255;
    }
    const float gamma = std::log(0.45F) / std::log(std::clamp(mean, 0.05F, 0.9F));
    return toneCurve([&](float level) { return std::pow(level, gamma); });
}

} // namespace

void normalizeL1(std::span<float> values)
{
    if (const float sum = std::accumulate(values.begin(), values.end(), 0.0F); sum > 0) {
        for (float& value : values) {
            value /= sum;
        }
    }
}

ColorHistogram colorHistogram(const PixelSample& sample, const Palette& palette)
{
    ColorHistogram histogram(palette.size());
    for (const auto [color, opacity] : sample.pixels) {
        histogram[palette.indexOf(color)] += opacity;
    }
    normalizeL1(histogram);
    return histogram;
}

ColorHistogram searchHistogram(const PixelSample& sample, const Palette& palette)
{
    const LevelShares shares = levelShares(sample);
    const std::array curves{toneCurve([](float level) { return level; }), contrastStretch(shares),
                            exposureCorrection(shares)};
    ColorHistogram histogram(palette.size());
    for (const auto [color, opacity] : sample.pixels) {
        for (const ToneCurve& curve : curves) {
            histogram[palette.indexOf({curve[color.r], curve[color.g], curve[color.b]})] += opacity;
        }
    }
    normalizeL1(histogram);
    return histogram;
}

} // namespace tinct
