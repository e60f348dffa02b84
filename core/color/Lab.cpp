#include "core/color/Lab.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tinct {
namespace {

// The transfer function and matrices are those of IEC 61966-2-1, and the rest is CIE 15.
constexpr float whiteX = 0.95047F;
constexpr float whiteZ = 1.08883F;
constexpr float knee = 6.0F / 29;

float toLinear(std::uint8_t level)
{
    static const auto table = [] {
        std::array<float, 256> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const float value = static_cast<float>(i) / 255;
            values[i] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        }
        return values;
    }();
    return table[level];
}

std::uint8_t toLevel(float linear)
{
    const float value = linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0F, 1.0F)));
}

float compress(float ratio)
{
    return ratio > knee * knee * knee ? std::cbrt(ratio) : ratio / (3 * knee * knee) + 4.0F / 29;
}

float expand(float value)
{
    return value > knee ? value * value * value : 3 * knee * knee * (value - 4.0F / 29);
}

} // namespace

Lab toLab(Rgb color)
{
    const float r = toLinear(color.r);
    const float g = toLinear(color.g);
    const float b = toLinear(color.b);
    const float x = compress((0.4124564F * r + 0.3575761F * g + 0.1804375F * b) / whiteX);
    const float y = compress(0.2126729F * r + 0.7151522F * g + 0.0721750F * b);
    const float z = compress((0.0193339F * r + 0.1191920F * g + 0.9503041F * b) / whiteZ);
    return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

Rgb toRgb(Lab color)
{
    const float level = (color.l + 16) / 116;
    const float x = whiteX * expand(level + color.a / 500);
    const float y = expand(level);
    const float z = whiteZ * expand(level - color.b / 200);
    return {toLevel(3.2404542F * x - 1.5371385F * y - 0.4985314F * z),
            toLevel(-0.9692660F * x + 1.8760108F * y + 0.0415560F * z),
            toLevel(0.0556434F * x - 0.2040259F * y + 1.0572252F * z)};
}

float deltaE(Lab first, Lab second)
{
    const Lab gap{first.l - second.l, first.a - second.a, first.b - second.b};
    return std::sqrt(gap.l * gap.l + gap.a * gap.a + gap.b * gap.b);
}

float chroma(Lab color)
{
    return std::sqrt(color.a * color.a + color.b * color.b);
}

float hue(Lab color)
{
    return std::fmod(std::atan2(color.b, color.a) / (2 * std::numbers::pi_v<float>)+1, 1.0F);
}

QString toHex(Rgb color)
{
    return QString::asprintf("#%02x%02x%02x", color.r, color.g, color.b);
}

int perceptualRank(Lab color)
{
    constexpr int hueCount = 12;
    constexpr float grayChroma = 7;
    const int group = chroma(color) < grayChroma ? hueCount : static_cast<int>(hue(color) * hueCount);
    return group * 1024 + static_cast<int>(color.l * 10);
}

} // namespace tinct
