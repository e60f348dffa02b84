#pragma once

#include "core/imaging/Shrinker.h"
#include "core/imaging/Srgb.h"

#include <tiffio.h>

#include <optional>

namespace tinct {

/// Turns TIFF's many kinds of pixel into the rows that a Shrinker takes.
class TiffPixels {
public:
    /// Nothing for the rare kinds that libtiff has to convert: YCbCr outside JPEG, old JPEG and LogLuv.
    [[nodiscard]] static std::optional<TiffPixels> of(TIFF* tiff);

    [[nodiscard]] RowFormat rowFormat() const { return m_format; }
    [[nodiscard]] ColorEncoding::Model model() const { return m_model; }
    [[nodiscard]] bool isFloat() const { return m_sampleFormat == SAMPLEFORMAT_IEEEFP; }

    /// How many planes have to be read: one, unless each sample has its own.
    [[nodiscard]] int planeCount() const { return m_planar ? m_colors + (hasAlpha() ? 1 : 0) : 1; }

    /// How many bytes convert() reads of each plane for `count` pixels.
    [[nodiscard]] std::size_t storedBytes(std::size_t count) const
    {
        return (count * (m_planar ? 1 : m_samples) * m_bits + 7) / 8;
    }

    /// Whether the file's rows are in rowFormat() as they are.
    [[nodiscard]] bool isPlain() const;

    /// Converts `count` pixels that start at `row` and, in each later plane, `planeBytes` further on.
    void convert(const std::uint8_t* row, std::size_t planeBytes, std::size_t count, void* out) const;

private:
    [[nodiscard]] bool hasAlpha() const { return m_format.alpha != RowFormat::Alpha::None; }
    [[nodiscard]] bool readPhotometry(TIFF* tiff);
    [[nodiscard]] bool readPalette(TIFF* tiff);

    void unpackChannel(const std::uint8_t* row, std::size_t first, std::size_t step, std::size_t count,
                       std::uint8_t* out) const;
    void unpackChannel(const std::uint8_t* row, std::size_t first, std::size_t step, std::size_t count,
                       std::uint16_t* out) const;
    template <typename Sample>
    void convertTo(const std::uint8_t* row, std::size_t planeBytes, std::size_t count, Sample* out) const;
    template <typename Sample>
    void interpret(Sample* pixel, std::size_t count) const;

    std::uint16_t m_photometric = 0;
    std::uint16_t m_bits = 0;
    std::uint16_t m_samples = 0;
    std::uint16_t m_sampleFormat = 0;
    int m_colors = 0; ///< How many of the samples give the color.
    bool m_planar = false;
    RowFormat m_format;
    ColorEncoding::Model m_model = ColorEncoding::Model::Rgb;
    std::array<const std::uint16_t*, 3> m_palette{}; ///< Owned by the TIFF.
    int m_paletteShift = 8;                          ///< How many bits its levels have beyond 8.
};

} // namespace tinct
