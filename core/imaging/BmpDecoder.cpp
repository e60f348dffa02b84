#include "core/imaging/Decoders.h"
#include "core/imaging/Shrinker.h"

#include <QtEndian>

namespace tinct {
namespace {

// Offsets from the start of the file, as in Microsoft's BITMAPFILEHEADER and BITMAPV5HEADER.
enum Offset : std::size_t {
    PixelsStart = 10,
    HeaderSize = 14,
    Width = 18,
    Height = 22,
    BitCount = 28,
    CompressionMethod = 30,
    Masks = 54, ///< Of red, green, blue and alpha. They are here whether or not the header is long enough to hold them.
};

enum Method : std::uint32_t { Unmasked = 0, BitFields = 3, AlphaBitFields = 6 };

/// Zero past the end.
template <typename T = std::uint32_t>
T numberAt(ByteView file, std::size_t offset)
{
    return offset + sizeof(T) <= file.size() ? qFromLittleEndian<T>(&file[offset]) : 0;
}

std::array<std::uint32_t, 4> masksOf(ByteView file)
{
    constexpr std::uint32_t headerWithAlphaMask = 56;
    const std::uint32_t method = numberAt(file, CompressionMethod);
    const bool hasAlphaMask = method == AlphaBitFields || numberAt(file, HeaderSize) >= headerWithAlphaMask;
    const std::uint32_t alpha = hasAlphaMask ? numberAt(file, Masks + 12) : 0;
    if (method == Unmasked) {
        return {0xFF0000, 0xFF00, 0xFF, alpha & 0xFF000000};
    }
    return {numberAt(file, Masks), numberAt(file, Masks + 4), numberAt(file, Masks + 8), alpha};
}

/// Writes one channel of a row of pixels to every fourth of `out`. A channel without bits is full.
template <typename Pixel>
void unpackChannel(const std::uint8_t* row, std::size_t count, std::uint32_t mask, std::uint8_t* out)
{
    const double scale = mask != 0 ? 255.0 / mask : 0;
    const double offset = mask != 0 ? 0.5 : 255;
    for (std::size_t x = 0; x < count; ++x) {
        out[4 * x] = std::uint8_t((qFromLittleEndian<Pixel>(row + x * sizeof(Pixel)) & mask) * scale + offset);
    }
}

template <typename Pixel>
Decoded decodeMaskedBmp(ByteView file, const DecodeOptions& options)
{
    const std::int64_t height = numberAt<std::int32_t>(file, Height); // Negative if the top row comes first.
    const QSize size = checkedSize(numberAt(file, Width), std::abs(height));
    const std::size_t start = numberAt(file, PixelsStart);
    const std::size_t rowBytes = (size.width() * sizeof(Pixel) + 3) / 4 * 4;
    if (start > file.size() || rowBytes * size.height() > file.size() - start) {
        throw unreadable("BMP", QObject::tr("it ends early"));
    }
    const ByteView pixels = file.subspan(start, rowBytes * size.height());

    // Many programs declare alpha and leave it at zero, which they do not mean as invisible.
    std::array masks = masksOf(file);
    bool hasAlpha = false;
    for (std::size_t offset = 0; masks[3] != 0 && !hasAlpha && offset < pixels.size(); offset += sizeof(Pixel)) {
        hasAlpha = (numberAt<Pixel>(pixels, offset) & masks[3]) != 0;
    }
    masks[3] = hasAlpha ? masks[3] : 0;

    Shrinker shrinker(size, fitted(size, options.atMost),
                      {.alpha = hasAlpha ? RowFormat::Alpha::Straight : RowFormat::Alpha::None});
    Bytes row(4 * std::size_t(size.width()));
    for (int y = 0; y < size.height(); ++y) {
        const std::uint8_t* stored = &pixels[rowBytes * (height < 0 ? y : size.height() - 1 - y)];
        for (std::size_t channel = 0; channel < masks.size(); ++channel) {
            unpackChannel<Pixel>(stored, size.width(), masks[channel], &row[channel]);
        }
        shrinker.addRow(row.data());
    }
    return {.format = "BMP", .pixels = shrinker.take(), .size = size};
}

} // namespace

Decoded decodeBmp(ByteView file, const DecodeOptions& options)
{
    // Qt refuses several kinds with masks: those with one for alpha, a header of 52 or 56 bytes, or 10 bits a color.
    constexpr std::uint32_t shortestWindowsHeader = 40;
    const int bits = numberAt(file, HeaderSize) >= shortestWindowsHeader ? numberAt<std::uint16_t>(file, BitCount) : 0;
    const std::uint32_t method = numberAt(file, CompressionMethod);
    const bool hasMasks = method == BitFields || method == AlphaBitFields;
    if (bits == 32 && (hasMasks || method == Unmasked)) {
        return decodeMaskedBmp<std::uint32_t>(file, options);
    }
    return bits == 16 && hasMasks ? decodeMaskedBmp<std::uint16_t>(file, options) : decodeWithQt(file, "BMP", options);
}

} // namespace tinct
