#pragma once

#include "core/base/Files.h"
#include "core/color/Lab.h"

#include <span>
#include <vector>

namespace tinct {

/// The color codebook of Wengert, Douze and Jégou 2011, section 2.1. Copies share their data.
class Palette {
public:
    static constexpr int smallestSize = 16;
    static constexpr int largestSize = 1024;

    /// Takes up to `largestSize` colors. `idf` has a weight for each, or is empty for equal weights.
    explicit Palette(std::span<const Lab> colors, std::span<const float> idf = {});

    /// Uses the output of bytes() in place, or throws Error.
    explicit Palette(SharedBytes bytes);

    /// The 256 colors that ship with Tinct.
    [[nodiscard]] static const Palette& builtIn();

    [[nodiscard]] int size() const { return static_cast<int>(m_colors.size()); }
    [[nodiscard]] std::span<const Lab> colors() const { return m_colors; }

    /// How rare each color was among the photos that the palette was learned from. Always above zero.
    [[nodiscard]] std::span<const float> idf() const { return m_idf; }

    /// The color nearest in Lab, from a table of 64 levels a channel.
    [[nodiscard]] int indexOf(Rgb color) const { return indexOfCell(cellOf(color)); }

    /// The same in two steps. A cell is the sum of the cells of a color's three channels.
    static constexpr unsigned cellBits = 18;
    [[nodiscard]] static std::uint32_t cellOf(Rgb color)
    {
        return (color.r >> 2U) << 12U | (color.g >> 2U) << 6U | color.b >> 2U;
    }
    [[nodiscard]] int indexOfCell(std::uint32_t cell) const { return m_table[cell]; }

    /// Differs between palettes whose signatures cannot be compared.
    [[nodiscard]] std::uint64_t fingerprint() const;

    [[nodiscard]] ByteView bytes() const { return m_bytes.view(); }

private:
    SharedBytes m_bytes;
    std::span<const Lab> m_colors;
    std::span<const float> m_idf;
    std::span<const std::uint16_t> m_table;
};

} // namespace tinct
