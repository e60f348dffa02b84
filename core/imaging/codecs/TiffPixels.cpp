#include "core/imaging/codecs/TiffPixels.h"

#include <QFloat16>
#include <QtEndian>

#include <algorithm>
#include <limits>

namespace tinct {
namespace {

/// Fills every `stride`th of `out` from the samples at `first`, `first + step` and so on.
template <typename Sample>
void fillChannel(std::size_t first, std::size_t step, std::size_t count, Sample* out, std::size_t stride, auto sampleAt)
{
    for (std::size_t i = 0; i < count; ++i) {
        out[stride * i] = static_cast<Sample>(sampleAt(first + i * step));
    }
}

/// Scanned pages have a bit for each pixel, and many millions of them.
void unpackBits(const std::uint8_t* row, std::size_t count, std::uint8_t* out)
{
    static constexpr auto levels = [] {
        std::array<std::array<std::uint8_t, 8>, 256> table{};
        for (std::size_t i = 0; i < 8 * table.size(); ++i) {
            table[i / 8][i % 8] = (i / 8 << i % 8 & 0x80) != 0 ? 255 : 0;
        }
        return table;
    }();
    for (std::size_t i = 0; i < count / 8; ++i) {
        std::memcpy(out + 8 * i, levels[row[i]].data(), 8);
    }
    if (count % 8 != 0) {
        std::memcpy(out + count / 8 * 8, levels[row[count / 8]].data(), count % 8);
    }
}

template <typename T>
T load(const std::uint8_t* row, std::size_t index)
{
    return qFromUnaligned<T>(row + index * sizeof(T));
}

/// A sample that is not a whole number of bytes. They are packed from the highest bit down.
std::uint32_t loadBits(const std::uint8_t* row, std::size_t index, unsigned bits)
{
    const std::size_t end = (index + 1) * bits;
    std::uint32_t window = 0;
    for (std::size_t byte = index * bits / 8; byte < (end + 7) / 8; ++byte) {
        window = window << 8 | row[byte];
    }
    return (window >> (-end % 8)) & ((1U << bits) - 1);
}

std::uint16_t levelOf(float value)
{
    return value > 0 ? static_cast<std::uint16_t>(std::min(value * 65535 + 0.5F, 65535.0F)) : 0;
}

} // namespace

std::optional<TiffPixels> TiffPixels::of(TIFF* tiff)
{
    TiffPixels pixels;
    std::uint16_t planar = 0;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &pixels.m_bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &pixels.m_samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &pixels.m_sampleFormat);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
    pixels.m_planar = planar == PLANARCONFIG_SEPARATE;
    pixels.m_format.deep = pixels.m_bits > 8;

    const int bits = pixels.m_bits;
    const bool knownDepth =
        pixels.isFloat() ? bits == 16 || bits == 32 || bits == 64 : (bits >= 1 && bits <= 16) || bits == 32;
    if (!knownDepth || !pixels.readPhotometry(tiff) || pixels.m_samples < pixels.m_colors) {
        return std::nullopt;
    }

    // An extra sample of no stated kind is a saved selection or an infrared scan, and not transparency.
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    if (extras > 0 && kinds[0] != EXTRASAMPLE_UNSPECIFIED && pixels.m_colors < std::min<int>(4, pixels.m_samples)) {
        pixels.m_format.alpha =
            kinds[0] == EXTRASAMPLE_ASSOCALPHA ? RowFormat::Alpha::Premultiplied : RowFormat::Alpha::Straight;
    }
    const bool isPalette = pixels.m_photometric == PHOTOMETRIC_PALETTE;
    pixels.m_format.samples = pixels.hasAlpha() ? 4 : isPalette ? 3 : pixels.m_colors;
    return pixels;
}

bool TiffPixels::isPlain() const
{
    const bool isDirect = m_photometric == PHOTOMETRIC_MINISBLACK
                            ? !hasAlpha() && m_sampleFormat != SAMPLEFORMAT_INT
                            : m_colors > 1 && m_model != ColorEncoding::Model::Lab;
    return isDirect && (m_bits == 8 || m_bits == 16) && !isFloat() && !m_planar && m_samples == m_format.samples;
}

bool TiffPixels::readPhotometry(TIFF* tiff)
{
    using Model = ColorEncoding::Model;
    std::uint16_t compression = 0;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    if (TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &m_photometric) == 0 || compression == COMPRESSION_OJPEG) {
        return false;
    }
    m_colors = 3;
    switch (m_photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
        m_model = Model::Gray;
        m_colors = 1;
        return true;
    case PHOTOMETRIC_PALETTE:
        m_colors = 1;
        return readPalette(tiff);
    case PHOTOMETRIC_RGB:
        return true;
    case PHOTOMETRIC_YCBCR:
        return compression == COMPRESSION_JPEG && !m_planar
            && TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB) != 0;
    case PHOTOMETRIC_SEPARATED:
        m_model = Model::Cmyk;
        m_colors = 4;
        return true;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
        m_model = Model::Lab;
        return true;
    default:
        return false;
    }
}

bool TiffPixels::readPalette(TIFF* tiff)
{
    if (m_bits > 8 || TIFFGetField(tiff, TIFFTAG_COLORMAP, &m_palette[0], &m_palette[1], &m_palette[2]) == 0) {
        return false;
    }
    // The standard asks for 16 bits. Old programs wrote 8, which would all be black.
    const auto fitsByte = [&](const std::uint16_t* levels) {
        return *std::max_element(levels, levels + (1 << m_bits)) < 256;
    };
    m_paletteShift = std::ranges::all_of(m_palette, fitsByte) ? 0 : 8;
    return true;
}

void TiffPixels::unpackChannel(const std::uint8_t* row, std::size_t first, std::size_t step, std::size_t count,
                               std::uint8_t* out) const
{
    const auto fill = [&](auto sampleAt) { fillChannel(first, step, count, out, m_format.samples, sampleAt); };
    const unsigned bits = m_bits;
    if (bits == 8) {
        fill([=](std::size_t i) { return row[i]; });
    } else if (bits == 1 && step == 1 && m_format.samples == 1) {
        unpackBits(row, count, out);
    } else {
        fill([=](std::size_t i) { return loadBits(row, i, bits) * 255 / ((1U << bits) - 1); });
    }
}

void TiffPixels::unpackChannel(const std::uint8_t* row, std::size_t first, std::size_t step, std::size_t count,
                               std::uint16_t* out) const
{
    const auto fill = [&](auto sampleAt) { fillChannel(first, step, count, out, m_format.samples, sampleAt); };
    const unsigned bits = m_bits;
    if (isFloat() && bits == 16) {
        fill([=](std::size_t i) { return levelOf(load<qfloat16>(row, i)); });
    } else if (isFloat() && bits == 32) {
        fill([=](std::size_t i) { return levelOf(load<float>(row, i)); });
    } else if (isFloat()) {
        fill([=](std::size_t i) { return levelOf(float(load<double>(row, i))); });
    } else if (bits == 16) {
        fill([=](std::size_t i) { return load<std::uint16_t>(row, i); });
    } else if (bits == 32) {
        fill([=](std::size_t i) { return load<std::uint32_t>(row, i) >> 16; });
    } else {
        fill([=](std::size_t i) { return loadBits(row, i, bits) * 65535 / ((1U << bits) - 1); });
    }
}

template <typename Sample>
void TiffPixels::interpret(Sample* pixel, std::size_t count) const
{
    constexpr Sample white = std::numeric_limits<Sample>::max();
    constexpr Sample signBit = white / 2 + 1;
    const std::size_t samples = m_format.samples;
    const Sample* end = pixel + samples * count;
    if (m_photometric == PHOTOMETRIC_PALETTE) {
        for (; pixel != end; pixel += samples) {
            const std::size_t index = pixel[0] >> (8 - m_bits);
            std::ranges::transform(m_palette, pixel,
                                   [&](const std::uint16_t* levels) { return levels[index] >> m_paletteShift; });
        }
    } else if (m_colors == 1) {
        const Sample flip =
            (m_photometric == PHOTOMETRIC_MINISWHITE ? white : 0) ^ (m_sampleFormat == SAMPLEFORMAT_INT ? signBit : 0);
        if (hasAlpha()) {
            for (; pixel != end; pixel += samples) {
                pixel[0] = pixel[1] = pixel[2] = pixel[0] ^ flip;
            }
        } else {
            std::transform(pixel, pixel + count, pixel, [=](Sample gray) { return gray ^ flip; });
        }
    } else if (m_model == ColorEncoding::Model::Lab) {
        // TIFF has a and b signed or offset, in 256ths where they have 16 bits. ICC has them offset, in 257ths.
        const Sample flip = m_photometric == PHOTOMETRIC_CIELAB ? signBit : 0;
        const auto recode = [&](Sample value) { return std::min<int>((value ^ flip) + ((value ^ flip) >> 8), white); };
        for (; pixel != end; pixel += samples) {
            std::transform(pixel + 1, pixel + 3, pixel + 1, recode);
        }
    }
}

template <typename Sample>
void TiffPixels::convertTo(const std::uint8_t* row, std::size_t planeBytes, std::size_t count, Sample* out) const
{
    for (int sample = 0; sample < m_colors + (hasAlpha() ? 1 : 0); ++sample) {
        Sample* channel = out + (sample < m_colors ? sample : 3);
        if (m_planar) {
            unpackChannel(row + sample * planeBytes, 0, 1, count, channel);
        } else {
            unpackChannel(row, sample, m_samples, count, channel);
        }
    }
    interpret(out, count);
}

void TiffPixels::convert(const std::uint8_t* row, std::size_t planeBytes, std::size_t count, void* out) const
{
    if (isPlain()) {
        std::memcpy(out, row, count * m_format.pixelBytes());
    } else if (m_format.deep) {
        convertTo(row, planeBytes, count, static_cast<std::uint16_t*>(out));
    } else {
        convertTo(row, planeBytes, count, static_cast<std::uint8_t*>(out));
    }
}

} // namespace tinct
