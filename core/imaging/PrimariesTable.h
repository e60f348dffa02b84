#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace tinct {

/// Converts to sRGB from a profile that is three curves and a matrix, as Display P3, Adobe RGB and nearly every other
/// in a photo is. A color's light is then the sum of its three channels' light, which is looked up. Little CMS fills
/// the table; its own 8-bit path gives the same to within a level, and takes several times as long.
class PrimariesTable {
public:
    using Pixel = std::array<std::uint8_t, 4>;

    /// `toLinear` is a Little CMS transform from TYPE_RGB_FLT to the same in linear sRGB.
    explicit PrimariesTable(void* toLinear);

    /// Leaves the fourth sample alone.
    void convert(std::span<Pixel> pixels) const;

private:
    /// By channel and level: linear red, green and blue, in fixed point.
    std::array<std::array<std::array<std::int32_t, 3>, 256>, 3> m_light{};
};

} // namespace tinct
