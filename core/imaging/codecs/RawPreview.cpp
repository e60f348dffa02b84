#include "core/imaging/Signatures.h"
#include "core/imaging/codecs/Codecs.h"
#include "core/imaging/codecs/TiffDecoder.h"

#include <algorithm>

namespace tinct {
namespace {

/// The sensor's size, cut to the shape of the picture if the camera was set to another than its sensor's.
QSize cutToShape(QSize sensor, QSize picture)
{
    const QSize cut = picture.scaled(sensor, Qt::KeepAspectRatio);
    return double(areaOf(cut)) > 0.98 * double(areaOf(sensor)) ? sensor : cut.expandedTo({1, 1});
}

/// 1 if it is wider than high, -1 if it is higher than wide, and 0 if it is square.
int shapeOf(QSize size)
{
    return int(size.width() > size.height()) - int(size.width() < size.height());
}

/// A preview in one strip or tile is often a whole JPEG or, since DNG 1.7, JPEG XL file. libtiff reads neither well.
Decoded decodeCurrentPreview(const TiffFile& file, const DecodeOptions& options)
{
    TIFF* tiff = file.handle();
    const bool isOnePiece = (TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff)) == 1;
    ByteView piece = file.bytes().subspan(std::min<std::uint64_t>(TIFFGetStrileOffset(tiff, 0), file.bytes().size()));
    piece = piece.first(std::min<std::uint64_t>(TIFFGetStrileByteCount(tiff, 0), piece.size()));
    if (isOnePiece && containerOf(piece) == Container::JpegXl) {
        Decoded preview = decodeJpegXl(piece, options);
        preview.metadata.orientation.reset(); // JPEG XL always states one, and DNG does not use it.
        return preview;
    }
    const bool isJpegFile = isOnePiece && containerOf(piece) == Container::Jpeg
                         && file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_RGB
                         && contains(piece, "\xFF\xDB"); // Its own quantization tables.
    return isJpegFile ? decodeJpeg(piece, options) : decodeDirectory(file, options);
}

bool isPreview(const TiffDirectory& directory)
{
    constexpr int largestExifThumbnail = 160;
    const bool isPicture = directory.photometric == PHOTOMETRIC_RGB || directory.photometric == PHOTOMETRIC_YCBCR
                        || (directory.photometric == PHOTOMETRIC_MINISBLACK && directory.isReduced);
    return isPicture && std::max(directory.size.width(), directory.size.height()) > largestExifThumbnail;
}

} // namespace

void placePreview(Decoded& preview, QSize sensor, const PhotoMetadata& metadata)
{
    const PhotoMetadata own = std::exchange(preview.metadata, metadata);
    preview.metadata.adobeRgb = own.adobeRgb;
    preview.format = "RAW";

    // A quarter turn that was made already shows in the shape. Any other is known only from the preview's own EXIF.
    const int shapes = shapeOf(sensor) * shapeOf(preview.pixels.size());
    const bool isSideways = metadata.orientation.value_or(1) >= 5;
    const bool isUpright = isSideways && shapes != 0 ? shapes < 0 : own.orientation == 1;
    if (isUpright) {
        preview.metadata.orientation = 1;
    }
    preview.size = cutToShape(isUpright && isSideways ? sensor.transposed() : sensor, preview.pixels.size());
}

std::optional<Decoded> decodeTiffPreview(ByteView bytes, const DecodeOptions& options)
{
    std::vector<TiffDirectory> directories = directoriesOf(bytes);
    std::ranges::stable_sort(directories, std::greater(), [](const TiffDirectory& each) { return areaOf(each.size); });
    for (const TiffDirectory& directory : directories) {
        if (!isPreview(directory)) {
            continue;
        }
        std::optional<Decoded> preview;
        try {
            TiffFile file(bytes);
            file.select(directory);
            preview = decodeCurrentPreview(file, options);
        } catch (const Error&) {
            continue; // A smaller one may be good.
        }
        const auto sensor = std::ranges::find_if(directories, &TiffDirectory::isSensorData);
        placePreview(*preview, (sensor != directories.end() ? *sensor : directories.front()).size,
                     readPhotoMetadata(tiffMetadata(bytes)));
        return preview;
    }
    return std::nullopt;
}

} // namespace tinct
