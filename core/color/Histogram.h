#pragma once

#include "core/color/Palette.h"
#include "core/color/PixelSample.h"

#include <vector>

namespace tinct {

/// The share of a picture that each palette color covers. Sums to 1, or to 0 if nothing is visible.
using ColorHistogram = std::vector<float>;

/// The picture's true colors, as shown to people and as the paper counts them. Pixels count by their opacity.
[[nodiscard]] ColorHistogram colorHistogram(const PixelSample& sample, const Palette& palette);

/// The histogram that search compares, which changes less with exposure and framing than the true one. Each pixel
/// counts as it is, with contrast stretched, and with exposure corrected; half by area, and half by detail.
[[nodiscard]] ColorHistogram searchHistogram(const PixelSample& sample, const Palette& palette);

/// Scales to a sum of 1, unless all are zero.
void normalizeL1(std::span<float> values);

} // namespace tinct
