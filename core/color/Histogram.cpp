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
    std::ranges::copy(countLevels(sample.pixels), shares.begin());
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
std::vector<std::uint32_t> detailWeights(const PixelSample& sample)
{
    constexpr int fullContrast = 120;
    constexpr float middleBoost = 2.25F;
    constexpr float unit = 64; // Weights are whole numbers, which are quicker to add up.
    const auto middleness = [](int length) {
        std::vector<float> values(length);
        for (int position = 0; position < length; ++position) {
            const float offset = static_cast<float>(2 * position + 1) / static_cast<float>(length) - 1;
            values[position] = 1 - offset * offset;
        }
        return values;
    };
    const std::vector<float> across = middleness(sample.width);
    const std::vector<float> down = middleness(sample.height);
    std::vector<std::uint32_t> weights(sample.pixels.size());
    for (int y = 0; y + 1 < sample.height; ++y) {
        const float boost = unit * middleBoost * down[y];
        for (int x = 0; x + 1 < sample.width; ++x) {
            const std::size_t i = static_cast<std::size_t>(y) * sample.width + x;
            const Pixel here = sample.pixels[i];
            const Pixel right = sample.pixels[i + 1];
            const Pixel below = sample.pixels[i + sample.width];
            const int strength = std::min(contrast(here, right) + contrast(here, below), fullContrast)
                               * std::min(here.opacity, std::min(right.opacity, below.opacity));
            weights[i] = static_cast<std::uint32_t>(static_cast<float>(strength) * (unit + boost * across[x]));
        }
    }
    return weights;
}

/// A color's cells in the palette's table under three tone curves, side by side in one number.
class CurvedCells {
public:
    explicit CurvedCells(const std::array<ToneCurve, 3>& curves)
    {
        for (const ToneCurve& curve : curves) {
            for (std::size_t level = 0; level < curve.size(); ++level) {
                m_red[level] = m_red[level] << Palette::cellBits | Palette::cellOf({curve[level], 0, 0});
                m_green[level] = m_green[level] << Palette::cellBits | Palette::cellOf({0, curve[level], 0});
                m_blue[level] = m_blue[level] << Palette::cellBits | Palette::cellOf({0, 0, curve[level]});
            }
        }
    }

    [[nodiscard]] std::array<std::uint32_t, 3> of(Rgb color) const
    {
        const auto cell = [all = m_red[color.r] + m_green[color.g] + m_blue[color.b]](unsigned curve) {
            return static_cast<std::uint32_t>(all >> curve * Palette::cellBits) % (1U << Palette::cellBits);
        };
        return {cell(0), cell(1), cell(2)};
    }

private:
    std::array<std::uint64_t, 256> m_red{};
    std::array<std::uint64_t, 256> m_green{};
    std::array<std::uint64_t, 256> m_blue{};
};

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
    std::vector<int> counts(palette.size());
    for (const auto [color, opacity] : sample.pixels) {
        counts[palette.indexOf(color)] += opacity;
    }
    ColorHistogram histogram(counts.begin(), counts.end());
    normalizeL1(histogram);
    return histogram;
}

ColorHistogram searchHistogram(const PixelSample& sample, const Palette& palette)
{
    const LevelShares shares = levelShares(sample);
    const CurvedCells cells(
        {toneCurve([](float level) { return level; }), contrastStretch(shares), exposureCorrection(shares)});
    const std::vector<std::uint32_t> details = detailWeights(sample);
    // One addition serves two sums: opacity in the low bits, and detail above. Both have room for twice a sample.
    constexpr unsigned areaBits = 24;
    std::vector<std::array<std::uint64_t, 3>> sums(palette.size());
    for (std::size_t i = 0; i < details.size(); ++i) {
        const auto [color, opacity] = sample.pixels[i];
        const std::uint64_t weight = std::uint64_t{details[i]} << areaBits | opacity;
        const auto [first, second, third] = cells.of(color);
        sums[palette.indexOfCell(first)][0] += weight;
        sums[palette.indexOfCell(second)][1] += weight;
        sums[palette.indexOfCell(third)][2] += weight;
    }
    ColorHistogram histogram(palette.size());
    ColorHistogram byDetail(palette.size());
    for (std::size_t color = 0; color < sums.size(); ++color) {
        for (const std::uint64_t sum : sums[color]) {
            histogram[color] += static_cast<float>(sum % (1U << areaBits));
            byDetail[color] += static_cast<float>(sum >> areaBits);
        }
    }
    normalizeL1(histogram);
    normalizeL1(byDetail);
    std::ranges::transform(histogram, byDetail, histogram.begin(), std::plus());
    normalizeL1(histogram);
    return histogram;
}

} // namespace tinct
