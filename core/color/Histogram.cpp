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

int contrast(Pixel first, Pixel second)
{
    return std::abs(first.color.r - second.color.r) + std::abs(first.color.g - second.color.g)
         + std::abs(first.color.b - second.color.b);
}

/// How much each pixel is part of a subject rather than of sky or wall: its local contrast, favoring the middle.
std::vector<float> detailWeights(const PixelSample& sample)
{
    constexpr int fullContrast = 120;
    constexpr float middleBoost = 2.25F;
    const auto middleness = [](int position, int length) {
        const float offset = static_cast<float>(2 * position + 1) / static_cast<float>(length) - 1;
        return 1 - offset * offset;
    };
    std::vector<float> weights(sample.pixels.size());
    for (int y = 0; y + 1 < sample.height; ++y) {
        for (int x = 0; x + 1 < sample.width; ++x) {
            const std::size_t i = static_cast<std::size_t>(y) * sample.width + x;
            const Pixel here = sample.pixels[i];
            const Pixel right = sample.pixels[i + 1];
            const Pixel below = sample.pixels[i + sample.width];
            const int strength = std::min(contrast(here, right) + contrast(here, below), fullContrast)
                               * std::min({here.opacity, right.opacity, below.opacity});
            weights[i] = static_cast<float>(strength)
                       * (1 + middleBoost * middleness(x, sample.width) * middleness(y, sample.height));
        }
    }
    return weights;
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
    ColorHistogram byDetail(palette.size());
    const std::vector<float> details = detailWeights(sample);
    for (std::size_t i = 0; i < details.size(); ++i) {
        const auto [color, opacity] = sample.pixels[i];
        for (const ToneCurve& curve : curves) {
            const int index = palette.indexOf({curve[color.r], curve[color.g], curve[color.b]});
            histogram[index] += opacity;
            byDetail[index] += details[i];
        }
    }
    normalizeL1(histogram);
    normalizeL1(byDetail);
    std::ranges::transform(histogram, byDetail, histogram.begin(), std::plus());
    normalizeL1(histogram);
    return histogram;
}

} // namespace tinct
