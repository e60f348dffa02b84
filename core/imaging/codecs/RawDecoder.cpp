#include "core/imaging/Owned.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/codecs/Codecs.h"
#include "core/imaging/inventory/Originality.h"

#include <libraw/libraw.h>
#include <omp.h>

#include <optional>

namespace tinct {
namespace {

constexpr auto formatName = "RAW";

void check(int status)
{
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
        preview.exif.adobeRgb |=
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

/// In square pixels, and cut to the shape of the picture if the camera was set to another than its sensor's.
QSize fullSize(QSize sensor, double pixelAspect, QSize picture)
{
    const QSize square =
        QSizeF(sensor.width() * std::max(pixelAspect, 1.0), sensor.height() / std::min(pixelAspect, 1.0)).toSize();
    const QSize cut = picture.scaled(square, Qt::KeepAspectRatio);
    return double(areaOf(cut)) > 0.98 * double(areaOf(square)) ? square : cut.expandedTo({1, 1});
}

/// The file's own EXIF spells the camera as its JPEGs do. LibRaw knows the containers that have none.
Exif metadataOf(const LibRaw& raw, ByteView file)
{
    constexpr std::array orientationOfFlip{1, 2, 4, 3, 5, 8, 6, 7};
    Exif exif = readExif(file);
    exif.orientation = orientationOfFlip[raw.imgdata.sizes.flip & 7];
    if (exif.camera.isEmpty()) {
        exif.camera = cameraName(raw.imgdata.idata.make, raw.imgdata.idata.model);
    }
    if (!exif.captured.isValid() && raw.imgdata.other.timestamp > 0) {
        const QDateTime local = QDateTime::fromSecsSinceEpoch(raw.imgdata.other.timestamp); // As LibRaw read it.
        exif.captured = QDateTime(local.date(), local.time(), Qt::UTC);
    }
    return exif;
}

} // namespace

bool isRawTiff(ByteView file)
{
    // LibRaw also opens some plain TIFF files that name a camera, and then takes their picture for the sensor's data.
    const auto raw = std::make_unique<LibRaw>();
    return open(*raw, file) == LIBRAW_SUCCESS
        && readExif(file).plainImageSize != QSize(raw->imgdata.sizes.raw_width, raw->imgdata.sizes.raw_height);
}

FileParts rawParts(ByteView file)
{
    FileParts parts{.cameraEncoding = rawEncoding, .metadata = {.file = file}};
    parts.addExtra(QObject::tr("RAW sensor data"), file);
    return parts;
}

Decoded decodeRaw(ByteView file, const DecodeOptions& options)
{
    const auto raw = std::make_unique<LibRaw>();
    check(open(*raw, file));
    const QSize sensor = checkedSize(raw->imgdata.sizes.width, raw->imgdata.sizes.height);
    const double pixelAspect = std::clamp(raw->imgdata.sizes.pixel_aspect, 0.25, 4.0);
    Exif exif = metadataOf(*raw, file);

    std::optional<Decoded> preview = decodePreview(*raw, sensor, options);
    Decoded result = preview ? std::move(*preview) : develop(*raw, sensor, options);
    exif.adobeRgb = result.exif.adobeRgb;
    result.exif = exif;
    result.format = formatName;
    result.mayHoldMore = raw->imgdata.idata.raw_count > 1;
    result.size = fullSize(sensor, pixelAspect, result.pixels.size());
    return result;
}

} // namespace tinct
