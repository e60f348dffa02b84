#pragma once

#include <array>

/// The way from sRGB to Lab. The transfer function and the matrix are those of IEC 61966-2-1, and the rest is CIE 15.
namespace tinct::cie {

constexpr std::array toX{0.4124564F, 0.3575761F, 0.1804375F};
constexpr std::array toY{0.2126729F, 0.7151522F, 0.0721750F};
constexpr std::array toZ{0.0193339F, 0.1191920F, 0.9503041F};
constexpr float whiteX = 0.95047F;
constexpr float whiteZ = 1.08883F;

/// Where the cube root gives way to a straight line.
constexpr float knee = 6.0F / 29;

/// The linear light of each sRGB level.
[[nodiscard]] const std::array<float, 256>& linearLevels();

} // namespace tinct::cie
