#include "core/color/Lab.h"

#include "core/color/LabConstants.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tinct {
namespace {

using namespace cie;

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

const std::array<float, 256>& cie::linearLevels()
{
    static const auto table = [] {
        std::array<float, 256> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const float value = static_cast<float>(i) / 255;
            values[i] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        }
        return values;
    }();
    return table;
}

Lab toLab(Rgb color)
{
    const auto mixed = [color, &linear = linearLevels()](const std::array<float, 3>& weights) {
        return weights[0] * linear[color.r] + weights[1] * linear[color.g] + weights[2] * linear[color.b];
    };
    const float x = compress(mixed(toX) / whiteX);
    const float y = compress(mixed(toY));
    const float z = compress(mixed(toZ) / whiteZ);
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
    return std::fmod(1 + std::atan2(color.b, color.a) / (2 * std::numbers::pi_v<float>), 1.0F);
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
