#include "core/imaging/PrimariesTable.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

constexpr int white = 1 << 14; ///< In linear light. The darkest level of sRGB is then five steps wide.

/// IEC 61966-2-1.
const std::array<std::uint8_t, white + 1>& srgbLevels()
{
    static const auto levels = [] {
        std::array<std::uint8_t, white + 1> table{};
        for (int i = 0; i <= white; ++i) {
            const float light = float(i) / white;
            const float signal = light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
            table[i] = std::uint8_t(std::lround(255 * signal));
        }
        return table;
    }();
    return levels;
}

} // namespace

PrimariesTable::PrimariesTable(void* toLinear)
{
    const auto lightOf = [&](std::array<float, 3> color) {
        cmsDoTransform(toLinear, color.data(), color.data(), 1);
        return color;
    };
    const std::array black = lightOf({});
    for (std::size_t channel = 0; channel < 3; ++channel) {
        for (std::size_t level = 0; level < 256; ++level) {
            std::array<float, 3> color{};
            color[channel] = float(level) / 255;
            const std::array light = lightOf(color);
            for (std::size_t i = 0; i < 3; ++i) {
                constexpr float most = 1000; // Keeps the sums of a senseless profile in range.
                const float own = light[i] - (channel == 0 ? 0 : black[i]); // Black counts once.
                m_light[channel][level][i] = std::int32_t(std::lround(white * std::fmin(std::fmax(own, -most), most)));
            }
        }
    }
}

void PrimariesTable::convert(std::span<Pixel> pixels) const
{
    const auto& levels = srgbLevels();
    for (Pixel& pixel : pixels) {
        const auto& red = m_light[0][pixel[0]];
        const auto& green = m_light[1][pixel[1]];
        const auto& blue = m_light[2][pixel[2]];
        for (std::size_t i = 0; i < 3; ++i) {
            pixel[i] = levels[std::clamp(red[i] + green[i] + blue[i], 0, white)];
        }
    }
}

} // namespace tinct
