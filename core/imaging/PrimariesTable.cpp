#include "core/imaging/PrimariesTable.h"

#include "core/imaging/SrgbLevels.h"

#include <lcms2.h>

#include <cmath>

namespace tinct {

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
                m_light[channel][level][i] =
                    std::int32_t(std::lround(SrgbLevels::white * std::fmin(std::fmax(own, -most), most)));
            }
        }
    }
}

void PrimariesTable::convert(std::span<Pixel> pixels) const
{
    const SrgbLevels& levelOf = SrgbLevels::table();
    for (Pixel& pixel : pixels) {
        const auto& red = m_light[0][pixel[0]];
        const auto& green = m_light[1][pixel[1]];
        const auto& blue = m_light[2][pixel[2]];
        for (std::size_t i = 0; i < 3; ++i) {
            pixel[i] = levelOf(red[i] + green[i] + blue[i]);
        }
    }
}

} // namespace tinct
