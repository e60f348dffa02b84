#include "core/imaging/codecs/TiffDecoder.h"

#include "core/imaging/Profiles.h"
#include "core/imaging/codecs/Codecs.h"

#include <algorithm>

namespace tinct {
namespace {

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

} // namespace

void selectMainPicture(TiffFile& file)
{
    if ((file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) == 0) {
        return;
    }
    const std::vector<TiffDirectory> all = file.directories();
    const auto full = std::ranges::find(all, false, &TiffDirectory::isReduced);
    const auto area = [](const TiffDirectory& directory) { return areaOf(directory.size); };
    const TiffDirectory& main = full != all.end() ? *full : *std::ranges::max_element(all, {}, area);

    // A RAW file that nothing recognizes may start with a thumbnail, which must not pass for the photo.
    constexpr int largestThumbnail = 480;
    if (main.isReduced && std::max(main.size.width(), main.size.height()) <= largestThumbnail) {
        throw unreadable("RAW", QObject::tr("only its thumbnail can be read"));
    }
    file.select(main);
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

Decoded decodeDirectory(const TiffFile& file, const DecodeOptions& options)
{
    const QSize size = file.size();
    const std::optional<TiffPixels> pixels = TiffPixels::of(file.handle());
    Decoded result{.format = "TIFF", .size = size, .color = colorOf(file, pixels)};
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

Decoded decodeTiff(ByteView bytes, const DecodeOptions& options)
{
    TiffFile file(bytes);
    auto orientation = file.field<std::uint16_t>(TIFFTAG_ORIENTATION);
    selectMainPicture(file);
    TIFFGetField(file.handle(), TIFFTAG_ORIENTATION, &orientation); // If it has one of its own.
    Decoded result = decodeDirectory(file, options);
    result.metadata = readPhotoMetadata(tiffMetadata(bytes));
    result.metadata.orientation = orientation;
    return result;
}

} // namespace tinct
