#include "core/imaging/Owned.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/codecs/Codecs.h"
#include "core/imaging/codecs/TiffFile.h"
#include "core/imaging/inventory/Originality.h"

#include <libraw/libraw.h>
#include <omp.h>

#include <algorithm>
#include <optional>

namespace tinct {
namespace {

constexpr auto formatName = "RAW";

void check(int status)
{
    checkMemory(status != LIBRAW_UNSUFFICIENT_MEMORY);
    if (status != LIBRAW_SUCCESS) {
        throw unreadable(formatName, status < 0 ? libraw_strerror(status) : "");
    }
}

int open(LibRaw& raw, ByteView file)
{
    raw.set_dataerror_handler([](void*, const char*, auto) {}, nullptr); // The default one prints.
    return raw.open_buffer(const_cast<std::uint8_t*>(file.data()), file.size());
}

int longSideOf(QSize size)
{
    return std::max(size.width(), size.height());
}

QImage shrinkBitmap(const libraw_processed_image_t& bitmap, int atMost)
{
    const QSize size = checkedSize(bitmap.width, bitmap.height);
    if (bitmap.bits != 8 || bitmap.data_size < areaOf(size) * bitmap.colors
        || (bitmap.colors != 1 && bitmap.colors != 3)) {
        throw unreadable(formatName);
    }
    const QImage image(bitmap.data, size.width(), size.height(), qsizetype(size.width()) * bitmap.colors,
                       bitmap.colors == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888);
    return shrinkImage(image, fitted(size, atMost));
}

/// The camera's own rendering: what its owner saw, and the twin of the JPEG that may lie beside the file.
std::optional<Decoded> decodePreview(LibRaw& raw, QSize sensor, const DecodeOptions& options)
{
    constexpr int largeEnoughToShow = 1000;
    if (raw.unpack_thumb() != LIBRAW_SUCCESS) {
        return std::nullopt;
    }
    const Owned<libraw_processed_image_t, LibRaw::dcraw_clear_mem> image(raw.dcraw_make_mem_thumb());
    if (!image) {
        return std::nullopt;
    }
    try {
        Decoded preview = image->type == LIBRAW_IMAGE_JPEG ? decodeJpeg({image->data, image->data_size}, options)
                                                           : Decoded{.pixels = shrinkBitmap(*image, options.atMost),
                                                                     .size = {image->width, image->height}};
        if (preview.damaged
            || longSideOf(preview.size) < std::min({options.atLeast, largeEnoughToShow, longSideOf(sensor)})) {
            return std::nullopt;
        }
        // A DNG's preview was rendered anew by the converter, whatever the camera was set to.
        preview.metadata.adobeRgb |=
            raw.imgdata.color.ExifColorSpace == LIBRAW_COLORSPACE_AdobeRGB && raw.imgdata.idata.dng_version == 0;
        return preview;
    } catch (const Error&) {
        return std::nullopt; // The sensor's data may still be good.
    }
}

Decoded develop(LibRaw& raw, QSize sensor, const DecodeOptions& options)
{
    libraw_output_params_t& settings = raw.imgdata.params;
    settings.half_size = longSideOf(sensor) / 2 >= options.atLeast ? 1 : 0;
    settings.use_camera_wb = 1;
    settings.user_flip = 0;
    settings.user_qual = 2;     // Patterned pixel grouping: good, and several times faster than the default.
    settings.gamm[0] = 1 / 2.4; // The curve of sRGB, where the default is that of BT.709.
    settings.gamm[1] = 12.92;
    reserveMemory((settings.half_size != 0 ? 5 : 13) * areaOf(sensor), options);

    omp_set_num_threads(1);
    check(raw.unpack());
    check(raw.dcraw_process());
    const Owned<libraw_processed_image_t, LibRaw::dcraw_clear_mem> image(raw.dcraw_make_mem_image());
    if (!image) {
        throw unreadable(formatName);
    }
    return {.pixels = shrinkBitmap(*image, options.atMost), .damaged = raw.error_count() > 0};
}

/// In square pixels.
QSize sensorSize(const libraw_image_sizes_t& sizes)
{
    const QSize stored = checkedSize(sizes.width, sizes.height);
    const double aspect = std::clamp(sizes.pixel_aspect, 0.25, 4.0);
    return QSizeF(stored.width() * std::max(aspect, 1.0), stored.height() / std::min(aspect, 1.0)).toSize();
}

/// The file's own EXIF spells the camera as its JPEGs do. LibRaw knows the containers that have none.
PhotoMetadata metadataOf(const LibRaw& raw, ByteView file)
{
    constexpr std::array orientationOfFlip{1, 2, 4, 3, 5, 8, 6, 7};
    PhotoMetadata metadata = readPhotoMetadata({.file = file});
    metadata.orientation = orientationOfFlip[raw.imgdata.sizes.flip & 7];
    if (metadata.camera.isEmpty()) {
        metadata.camera = cameraName(raw.imgdata.idata.make, raw.imgdata.idata.model);
    }
    if (!metadata.captured.isValid() && raw.imgdata.other.timestamp > 0) {
        const QDateTime local = QDateTime::fromSecsSinceEpoch(raw.imgdata.other.timestamp); // As LibRaw read it.
        metadata.captured = QDateTime(local.date(), local.time(), Qt::UTC);
    }
    return metadata;
}

Decoded decodeWithLibRaw(ByteView file, const DecodeOptions& options)
{
    const auto raw = std::make_unique<LibRaw>();
    check(open(*raw, file));
    const QSize sensor = sensorSize(raw->imgdata.sizes);
    const PhotoMetadata metadata = metadataOf(*raw, file);
    std::optional<Decoded> preview = decodePreview(*raw, sensor, options);
    Decoded result = preview ? std::move(*preview) : develop(*raw, sensor, options);
    placePreview(result, sensor, metadata);
    return result;
}

} // namespace

bool isRawTiff(ByteView file)
{
    const std::vector<TiffDirectory> directories = directoriesOf(file);
    if (std::ranges::any_of(directories, &TiffDirectory::isSensorData)) {
        return true;
    }
    // LibRaw also opens some plain TIFF files that name a camera, and then takes their picture for the sensor's data.
    const auto raw = std::make_unique<LibRaw>();
    const auto isMistakenForSensor = [&](const TiffDirectory& directory) {
        const bool isPlain = &directory == &directories.front() || directory.photometric == PHOTOMETRIC_RGB;
        return isPlain && !directory.isReduced && TIFFIsCODECConfigured(directory.compression) != 0
            && directory.size == QSize(raw->imgdata.sizes.raw_width, raw->imgdata.sizes.raw_height);
    };
    return open(*raw, file) == LIBRAW_SUCCESS && std::ranges::none_of(directories, isMistakenForSensor);
}

FileParts rawParts(ByteView file)
{
    FileParts parts{.cameraEncoding = rawEncoding, .metadata = {.file = file}};
    parts.addExtra(QObject::tr("RAW sensor data"), file);
    return parts;
}

Decoded decodeRaw(ByteView file, const DecodeOptions& options)
{
    try {
        return decodeWithLibRaw(file, options);
    } catch (const Error&) {
        // The camera, or the compression of a DNG, may be newer than LibRaw.
        if (std::optional<Decoded> preview = decodeTiffPreview(file, options)) {
            return std::move(*preview);
        }
        throw;
    }
}

} // namespace tinct
