#include "core/imaging/Owned.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/codecs/Codecs.h"
#include "core/imaging/codecs/TiffPixels.h"

#include <algorithm>
#include <cstdio>

namespace tinct {
namespace {

/// A file in memory, as libtiff wants to read it.
class TiffFile {
public:
    explicit TiffFile(ByteView bytes)
        : m_bytes(bytes)
    {
        const Owned<TIFFOpenOptions, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepError, this);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        m_tiff.reset(TIFFClientOpenExt(
            "TIFF", "r", this, read, read, seek, [](thandle_t) { return 0; },
            [](thandle_t file) -> toff_t { return self(file).m_bytes.size(); }, map, [](thandle_t, void*, toff_t) {},
            options.get()));
        check(m_tiff != nullptr);
    }
    Q_DISABLE_COPY_MOVE(TiffFile)

    [[nodiscard]] TIFF* handle() const { return m_tiff.get(); }
    [[nodiscard]] ByteView bytes() const { return m_bytes; }

    /// The field's value, else its default, else zero. `T` must be the type that libtiff has for it.
    template <typename T>
    [[nodiscard]] T field(ttag_t tag) const
    {
        T value{};
        TIFFGetFieldDefaulted(handle(), tag, &value);
        return value;
    }

    [[nodiscard]] ByteView blob(ttag_t tag) const
    {
        std::uint32_t size = 0;
        const std::uint8_t* data = nullptr;
        TIFFGetField(handle(), tag, &size, &data);
        return {data, size};
    }

    void check(bool succeeded) const
    {
        if (!succeeded) {
            throw unreadable("TIFF", m_error);
        }
    }

private:
    static TiffFile& self(thandle_t file) { return *static_cast<TiffFile*>(file); }

    static int keepError(TIFF*, void* file, const char*, const char* format, va_list arguments)
    {
        self(file).m_error = QString::vasprintf(format, arguments);
        return 1;
    }

    static tmsize_t read(thandle_t file, void* out, tmsize_t count)
    {
        ByteView part = self(file).m_bytes.subspan(std::min<toff_t>(self(file).m_position, self(file).m_bytes.size()));
        part = part.first(std::min<std::size_t>(count, part.size()));
        std::ranges::copy(part, static_cast<std::uint8_t*>(out));
        self(file).m_position += part.size();
        return tmsize_t(part.size());
    }

    static toff_t seek(thandle_t file, toff_t offset, int origin)
    {
        toff_t& position = self(file).m_position;
        return position = offset + (origin == SEEK_SET ? 0 : origin == SEEK_CUR ? position : self(file).m_bytes.size());
    }

    static int map(thandle_t file, void** start, toff_t* size)
    {
        *start = const_cast<std::uint8_t*>(self(file).m_bytes.data());
        *size = self(file).m_bytes.size();
        return 1;
    }

    ByteView m_bytes;
    toff_t m_position = 0;
    QString m_error;
    Owned<TIFF, TIFFClose> m_tiff;
};

QSize sizeOf(const TiffFile& file)
{
    return checkedSize(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
}

/// The size of a tile or a strip.
QSize blockSizeOf(const TiffFile& file, QSize size)
{
    if (TIFFIsTiled(file.handle()) != 0) {
        return checkedSize(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH), file.field<std::uint32_t>(TIFFTAG_TILELENGTH));
    }
    return checkedSize(size.width(),
                       std::min<std::uint32_t>(file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), size.height()));
}

/// All the rows, if the file has them one after another just as a Shrinker takes them. Most uncompressed files do.
const std::uint8_t* rowsInPlace(const TiffFile& file, const TiffPixels& pixels, QSize size)
{
    TIFF* tiff = file.handle();
    const std::uint64_t start = TIFFGetStrileOffset(tiff, 0);
    const std::uint64_t rowBytes = pixels.storedBytes(size.width());
    const bool needsMoving = pixels.rowFormat().deep && (TIFFIsByteSwapped(tiff) != 0 || start % 2 != 0);
    if (!pixels.isPlain() || needsMoving || TIFFIsTiled(tiff) != 0
        || file.field<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE
        || file.field<std::uint16_t>(TIFFTAG_FILLORDER) != FILLORDER_MSB2LSB || start > file.bytes().size()
        || rowBytes * size.height() > file.bytes().size() - start) {
        return nullptr;
    }
    const std::uint64_t stripBytes = rowBytes * blockSizeOf(file, size).height();
    for (std::uint32_t strip = 1; strip < TIFFNumberOfStrips(tiff); ++strip) {
        if (TIFFGetStrileOffset(tiff, strip) != start + strip * stripBytes) {
            return nullptr;
        }
    }
    return &file.bytes()[start];
}

/// Holds one row of tiles or one strip at a time, and only a single row of a strip that is large.
void readBlocks(const TiffFile& file, const TiffPixels& pixels, QSize size, Shrinker& shrinker,
                const DecodeOptions& options)
{
    constexpr std::uint64_t largeStripBytes = 16'000'000;
    TIFF* tiff = file.handle();
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const bool byRows = !tiled && pixels.planeCount() == 1 && TIFFStripSize64(tiff) > largeStripBytes;
    const QSize block = byRows ? QSize(size.width(), 1) : blockSizeOf(file, size);
    const std::size_t rowBytes = tiled ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    const std::size_t planeBytes = rowBytes * block.height();
    const std::size_t blockBytes = planeBytes * pixels.planeCount();
    const std::size_t columns = (size.width() + block.width() - 1) / block.width();
    file.check(rowBytes >= pixels.storedBytes(block.width()));
    reserveMemory(columns * blockBytes, options);

    const auto readPlane = [&](int x, int y, std::uint16_t plane, void* out) -> tmsize_t {
        if (tiled) {
            return TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane), out, tmsize_t(planeBytes));
        }
        return byRows ? TIFFReadScanline(tiff, out, y, plane)
                      : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), out, tmsize_t(planeBytes));
    };
    Bytes band(columns * blockBytes);
    const std::size_t pixelBytes = pixels.rowFormat().pixelBytes();
    Bytes row(columns * block.width() * pixelBytes);
    for (int top = 0; top < size.height(); top += block.height()) {
        for (std::size_t i = 0; i < columns * pixels.planeCount(); ++i) {
            const int left = int(i / pixels.planeCount()) * block.width();
            file.check(readPlane(left, top, i % pixels.planeCount(), &band[i * planeBytes]) > 0);
        }
        const int rows = std::min(block.height(), size.height() - top);
        if (columns == 1 && pixels.isPlain()) {
            shrinker.addRows(band.data(), std::ptrdiff_t(rowBytes), rows);
            continue;
        }
        for (int y = 0; y < rows; ++y) {
            for (std::size_t column = 0; column < columns; ++column) {
                pixels.convert(&band[column * blockBytes + y * rowBytes], planeBytes, block.width(),
                               &row[column * block.width() * pixelBytes]);
            }
            shrinker.addRow(row.data());
        }
    }
}

/// Has libtiff convert to 8-bit RGBA, a strip or a row of tiles at a time.
void readConverted(const TiffFile& file, QSize size, Shrinker& shrinker, const DecodeOptions& options)
{
    std::array<char, 1024> message{};
    TIFFRGBAImage image{};
    if (TIFFRGBAImageBegin(&image, file.handle(), 1, message.data()) == 0) {
        throw unreadable("TIFF", message.data());
    }
    const Owned<TIFFRGBAImage, TIFFRGBAImageEnd> owner(&image);
    image.req_orientation = image.orientation; // Leaves the turning to us.

    const QSize bandSize(size.width(), std::min(blockSizeOf(file, size).height(), size.height()));
    reserveMemory(8 * areaOf(bandSize), options);
    std::vector<std::uint32_t> band(areaOf(bandSize));
    for (; image.row_offset < size.height(); image.row_offset += bandSize.height()) {
        const int rows = std::min(bandSize.height(), size.height() - image.row_offset);
        file.check(TIFFRGBAImageGet(&image, band.data(), size.width(), rows) != 0);
        shrinker.addRows(band.data(), 4 * std::ptrdiff_t(size.width()), rows);
    }
}

ColorEncoding colorOf(const TiffFile& file, const std::optional<TiffPixels>& pixels)
{
    const ByteView profile = file.blob(TIFFTAG_ICCPROFILE);
    ColorEncoding color{.model = pixels ? pixels->model() : ColorEncoding::Model::Rgb,
                        .profile = Bytes(profile.begin(), profile.end())};
    if (profile.empty() && pixels && pixels->isFloat()) {
        color.profile = gammaProfile(srgbChromaticities, 1); // By custom, floating point means linear light.
    }
    return color;
}

/// A RAW file that LibRaw does not know may start with a thumbnail, which must not pass for the photo.
void refuseThumbnail(const TiffFile& file, QSize size)
{
    constexpr int largestThumbnail = 480;
    if ((file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0
        && std::max(size.width(), size.height()) <= largestThumbnail) {
        throw unreadable("RAW", QObject::tr("only its thumbnail can be read"));
    }
}

/// Further pages, pictures that hang below the first, or Photoshop's layers.
bool mayHoldMore(const TiffFile& file)
{
    std::uint16_t count = 0;
    const std::uint64_t* offsets = nullptr;
    return TIFFLastDirectory(file.handle()) == 0 || TIFFGetField(file.handle(), TIFFTAG_SUBIFD, &count, &offsets) != 0
        || !file.blob(TIFFTAG_IMAGESOURCEDATA).empty();
}

} // namespace

FileParts tiffParts(ByteView bytes)
{
    const TiffFile file(bytes);
    const std::optional<TiffPixels> pixels = TiffPixels::of(file.handle());
    FileParts parts{.size = sizeOf(file),
                    .color = colorOf(file, pixels),
                    .bitDepth = std::max<int>(file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE), 8),
                    .hasAlphaChannel = pixels && pixels->rowFormat().alpha != RowFormat::Alpha::None,
                    .metadata = {.file = bytes}};
    constexpr std::array lossless{COMPRESSION_NONE,      COMPRESSION_CCITTRLE,      COMPRESSION_CCITTFAX3,
                                  COMPRESSION_CCITTFAX4, COMPRESSION_LZW,           COMPRESSION_PACKBITS,
                                  COMPRESSION_DEFLATE,   COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD};
    if (std::ranges::count(lossless, file.field<std::uint16_t>(TIFFTAG_COMPRESSION)) > 0) {
        parts.compression.kind = Compression::Kind::Lossless;
    }
    if (TIFFLastDirectory(file.handle()) == 0) {
        parts.addExtra(QObject::tr("Further pages"), bytes);
    }
    if (const ByteView layers = file.blob(TIFFTAG_IMAGESOURCEDATA); !layers.empty()) {
        parts.addExtra(QObject::tr("Layers"), layers);
    }
    parts.addUnexamined(bytes); // Its parts point at one another, and anything may lie between them.
    return parts;
}

Decoded decodeTiff(ByteView bytes, const DecodeOptions& options)
{
    const TiffFile file(bytes);
    const QSize size = sizeOf(file);
    refuseThumbnail(file, size);
    const std::optional<TiffPixels> pixels = TiffPixels::of(file.handle());
    Decoded result{.format = "TIFF",
                   .size = size,
                   .color = colorOf(file, pixels),
                   .exif = readExif(bytes),
                   .mayHoldMore = mayHoldMore(file)};
    result.exif.orientation = file.field<std::uint16_t>(TIFFTAG_ORIENTATION); // Also found in BigTIFF.
    if (!result.exif.captured.isValid()) {
        result.exif.captured = xmpCaptureDate(file.blob(TIFFTAG_XMLPACKET));
    }

    Shrinker shrinker(size, fitted(size, options.atMost),
                      pixels ? pixels->rowFormat() : RowFormat{.alpha = RowFormat::Alpha::Premultiplied});
    try {
        if (!pixels) {
            readConverted(file, size, shrinker, options);
        } else if (const std::uint8_t* rows = rowsInPlace(file, *pixels, size)) {
            shrinker.addRows(rows, std::ptrdiff_t(pixels->storedBytes(size.width())), size.height());
        } else {
            readBlocks(file, *pixels, size, shrinker, options);
        }
    } catch (const Error&) {
        if (shrinker.rowsAdded() == 0) {
            throw;
        }
        result.readShare = double(shrinker.rowsAdded()) / size.height();
    }
    result.pixels = shrinker.take();
    return result;
}

} // namespace tinct
