#pragma once

#include "core/color/Layout.h"
#include "core/color/Signature.h"

namespace tinct {

/// All that is stored of a photo's colors, for one palette.
struct ColorDescription {
    /// Rises whenever a picture would be described differently, so that libraries are brought up to date.
    static constexpr std::uint64_t recipe = 1;

    ColorSignature signature;
    Bytes shares; ///< The true histogram, each share as shareOf() reads it.
    ColorLayout layout{};

    [[nodiscard]] Bytes toBytes() const;

    /// Throws Error unless the bytes are a description for a palette of this size.
    [[nodiscard]] static ColorDescription fromBytes(ByteView bytes, int paletteSize);
};

[[nodiscard]] ColorDescription describeColors(const QImage& pixels, const Palette& palette);

/// A byte holds the root of a share, which keeps the small ones.
[[nodiscard]] inline float shareOf(std::uint8_t stored)
{
    return static_cast<float>(stored * stored) / (255 * 255);
}

[[nodiscard]] ColorHistogram expandShares(ByteView shares);

} // namespace tinct
