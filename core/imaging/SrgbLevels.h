#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace tinct {

/// From linear light in fixed point to the 256 levels of sRGB (IEC 61966-2-1).
class SrgbLevels {
public:
    static constexpr int white = 1 << 14; ///< The darkest level is then five steps wide.

    [[nodiscard]] static const SrgbLevels& table()
    {
        static const SrgbLevels levels;
        return levels;
    }

    /// Clips what is outside black and white.
    [[nodiscard]] std::uint8_t operator()(int light) const { return m_levels[std::clamp(light, 0, white)]; }

private:
    SrgbLevels()
    {
        for (int i = 0; i <= white; ++i) {
            const float light = float(i) / white;
            const float signal = light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
            m_levels[i] = std::uint8_t(std::lround(255 * signal));
        }
    }

    std::array<std::uint8_t, white + 1> m_levels{};
};

} // namespace tinct
