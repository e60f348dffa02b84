#pragma once

#include "core/color/Histogram.h"

namespace tinct {

/// How a color histogram becomes a signature (Wengert, Douze and Jégou 2011, section 2.1).
struct SignatureOptions {
    bool useIdf = true; ///< Weight rare colors up.
    float power = 0.5F; ///< Below 1, keeps dominant colors from drowning small objects.
};

/// The bag-of-colors signature: idf, power law, and a sum of 1.
[[nodiscard]] std::vector<float> makeSignature(const ColorHistogram& histogram, std::span<const float> idf,
                                               const SignatureOptions& options = {});

/// A signature at one byte a color, as it is stored and scanned.
using ColorSignature = Bytes;

[[nodiscard]] ColorSignature quantizeSignature(std::span<const float> signature);

/// The stored signature as floats that sum to 1.
[[nodiscard]] std::vector<float> expandSignature(ByteView signature);

/// The signature that search uses for a picture.
[[nodiscard]] ColorSignature searchSignature(const PixelSample& sample, const Palette& palette);

/// The sum of a stored signature's bytes, which is less than usual if a few colors fill the picture.
[[nodiscard]] std::uint16_t signatureMass(ByteView signature);

/// One less half the L1 distance, from the bytes' absolute differences and the sum of the two masses.
[[nodiscard]] inline float similarityFromDistance(std::uint32_t distance, std::uint32_t masses)
{
    return masses == 0 ? 1.0F : 1.0F - static_cast<float>(distance) / static_cast<float>(masses);
}

/// From 0 for no shared color to 1 for the same colors.
[[nodiscard]] float colorSimilarity(ByteView first, ByteView second);

/// The inverse document frequency `log(N / n)` of a color that n of N photos have. `smoothing` is added to N, and half
/// of it to n; with none, a color that every photo has weighs nothing.
[[nodiscard]] float inverseFrequency(std::size_t having, std::size_t photos, float smoothing = 0);

/// That of each color, among one or more histograms.
[[nodiscard]] std::vector<float> colorIdf(std::span<const ColorHistogram> histograms, float smoothing);

} // namespace tinct
