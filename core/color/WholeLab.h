#pragma once

#include "core/color/Lab.h"

#include <span>

namespace tinct {

/// A Lab color rounded to whole numbers: from the top, 7 bits of lightness and 8 each of a and b, both raised by 128.
using WholeLab = std::int32_t;

constexpr int wholeLabBits = 23;

[[nodiscard]] WholeLab toWholeLab(Lab color);
[[nodiscard]] Lab fromWholeLab(WholeLab color);

/// Exactly `toWholeLab(toLab(color))` for each color, many times as fast.
void toWholeLab(std::span<const Rgb> colors, std::span<WholeLab> wholes);

} // namespace tinct
