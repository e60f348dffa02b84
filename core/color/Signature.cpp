#include "core/color/Signature.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tinct {

std::vector<float> makeSignature(const ColorHistogram& histogram, std::span<const float> idf,
                                 const SignatureOptions& options)
{
    std::vector<float> signature(histogram.size());
    for (std::size_t color = 0; color < histogram.size(); ++color) {
        signature[color] = std::pow(histogram[color] * (options.useIdf ? idf[color] : 1.0F), options.power);
    }
    normalizeL1(signature);
    return signature;
}

ColorSignature quantizeSignature(std::span<const float> signature)
{
    // The mean color gets five steps, so one saturates only at fifty times the mean.
    const float scale = std::max(255.0F, 5.0F * static_cast<float>(signature.size()));
    ColorSignature bytes(signature.size());
    std::ranges::transform(signature, bytes.begin(),
                           [scale](float value) { return std::min(std::lround(value * scale), 255L); });
    return bytes;
}

std::vector<float> expandSignature(ByteView signature)
{
    std::vector<float> values(signature.begin(), signature.end());
    normalizeL1(values);
    return values;
}

ColorSignature searchSignature(const PixelSample& sample, const Palette& palette)
{
    // Counting each pixel under three tone curves makes rare colors less rare, so they get more than the paper's idf.
    std::vector<float> weights(palette.size());
    std::ranges::transform(palette.idf(), weights.begin(), [](float idf) { return idf * std::sqrt(idf); });
    return quantizeSignature(makeSignature(searchHistogram(sample, palette), weights));
}

std::uint16_t signatureMass(ByteView signature)
{
    return static_cast<std::uint16_t>(std::accumulate(signature.begin(), signature.end(), 0U));
}

float colorSimilarity(ByteView first, ByteView second)
{
    const auto gap = [](int a, int b) { return std::abs(a - b); };
    const int distance = std::inner_product(first.begin(), first.end(), second.begin(), 0, std::plus(), gap);
    return similarityFromDistance(distance, signatureMass(first) + signatureMass(second));
}

float inverseFrequency(std::size_t having, std::size_t photos, float smoothing)
{
    const auto atLeastOne = [](std::size_t count) { return static_cast<float>(std::max<std::size_t>(count, 1)); };
    return std::log((atLeastOne(photos) + smoothing) / (atLeastOne(having) + smoothing / 2));
}

std::vector<float> colorIdf(std::span<const ColorHistogram> histograms, float smoothing)
{
    std::vector<float> idf(histograms.front().size());
    for (std::size_t color = 0; color < idf.size(); ++color) {
        const auto having =
            std::ranges::count_if(histograms, [color](const auto& shares) { return shares[color] > 0; });
        idf[color] = inverseFrequency(having, histograms.size(), smoothing);
    }
    return idf;
}

} // namespace tinct
