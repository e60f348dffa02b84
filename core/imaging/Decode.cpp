#include "core/imaging/Decode.h"

#include "core/base/Files.h"
#include "core/imaging/CodecModule.h"
#include "core/imaging/Decoders.h"
#include "core/imaging/OtherFormats.h"
#include "core/imaging/Signatures.h"

#include <QTransform>

#include <algorithm>

namespace tinct {
namespace {

Decoded decodeAsStored(ByteView file, const DecodeOptions& options)
{
    switch (const Container container = containerOf(file)) {
    case Container::Jpeg:
        return decodeJpeg(file, options);
    case Container::Png:
        return decodePng(file, options);
    case Container::Webp:
        return decodeWebp(file, options);
    case Container::Heic:
    case Container::Avif:
    case Container::JpegXl:
    case Container::Jpeg2000:
    case Container::Raw:
    case Container::Tiff:
        return codecModule().decode(container, file, options);
    case Container::Gif:
        return decodeWithQt(file, "GIF", options);
    case Container::Bmp:
        return decodeBmp(file, options);
    case Container::Netpbm:
        return decodeWithQt(file, "PPM", options);
    case Container::Tga:
        return decodeTga(file, options);
    case Container::Ico:
        return decodeWithQt(file, "ICO", options);
    case Container::Unknown:
        break;
    }
    if (const QString format = undecodedFormatOf(file); !format.isEmpty()) {
        throw Error(
            QObject::tr("Tinct does not read %1 files. Export a copy as JPEG, PNG or TIFF to search it.").arg(format));
    }
    throw Error(file.empty() ? QObject::tr("The file is empty.")
                             : QObject::tr("The file is not a picture in a format that Tinct reads."));
}

/// Transparency keeps what is missing out of the picture's colors, and what is left in its place.
void hideMissingRows(QImage& pixels, double readShare)
{
    const int rowsRead = static_cast<int>(readShare * pixels.height());
    if (rowsRead == 0) {
        throw Error(QObject::tr("The file ends before its picture begins. Copy it again from its source."));
    }
    pixels.reinterpretAsFormat(QImage::Format_RGBA8888);
    std::fill(pixels.bits() + rowsRead * pixels.bytesPerLine(), pixels.bits() + pixels.sizeInBytes(), 0);
}

bool isSideways(int orientation)
{
    return orientation >= 5;
}

QImage upright(QImage pixels, int orientation)
{
    const bool mirror = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool flip = orientation == 3 || orientation == 4 || orientation == 5 || orientation == 8;
    pixels.mirror(mirror, flip);
    return isSideways(orientation) ? pixels.transformed(QTransform().rotate(90)) : pixels;
}

Picture finished(Decoded decoded)
{
    const PhotoMetadata& metadata = decoded.metadata;
    const int orientation = metadata.orientation.value_or(1);
    if (metadata.adobeRgb) {
        decoded.color = withAdobeRgbAsDefault(decoded.color);
    }
    Picture picture{.pixels = toSrgb(std::move(decoded.pixels), decoded.color),
                    .info = {.size = isSideways(orientation) ? decoded.size.transposed() : decoded.size,
                             .format = decoded.format,
                             .captured = metadata.captured,
                             .camera = metadata.camera,
                             .isCaptureTime = metadata.isCaptureTime}};
    if (decoded.readShare < 1) {
        hideMissingRows(picture.pixels, decoded.readShare);
        picture.info.warning = QObject::tr("The file is cut short or damaged: only %1% of the picture could be read.")
                                   .arg(static_cast<int>(100 * decoded.readShare));
    } else if (decoded.damaged) {
        picture.info.warning = QObject::tr("The file is cut short or damaged: some of the picture's detail is lost.");
    }
    picture.pixels = upright(std::move(picture.pixels), orientation);
    return picture;
}

} // namespace

bool looksLikePicture(ByteView file)
{
    // Many files of other kinds start as TGA and ICO do, so those count only by their names.
    const Container container = containerOf(file);
    return container == Container::Unknown ? hasUndecodedSignature(file)
                                           : container != Container::Tga && container != Container::Ico;
}

bool hasPictureExtension(const Path& path)
{
    static const QStringList extensions =
        QStringLiteral(".jpg .jpeg .jpe .jfif .mpo .png .apng .tif .tiff .webp .heic .heif .hif .avif .jxl .gif .bmp "
                       ".ppm .pgm .3fr .arw .cr2 .cr3 .crw .dcr .dng .erf .fff .iiq .k25 .kdc .mef .mos .mrw .nef .nrw "
                       ".orf .pef .raf .rw2 .rwl .sr2 .srf .srw .x3f .pbm .pnm .dib .jp2 .j2k .j2c .jpf .jpx .tga .ico")
            .split(' ');
    const QString extension = toText(path.extension());
    return extensions.contains(extension, Qt::CaseInsensitive) || isUndecodedExtension(extension);
}

Picture decodePicture(ByteView file, const DecodeOptions& options)
{
    if (file.size() > maxPictureBytes) {
        throw Error(QObject::tr("The file is over the limit of %1 GB. Use a smaller copy.").arg(maxPictureBytes / 1e9));
    }
    bool announced = false;
    DecodeOptions once = options;
    once.beforeHugeDecode = [&] {
        if (options.beforeHugeDecode && !std::exchange(announced, true)) {
            options.beforeHugeDecode();
        }
    };
    return finished(decodeAsStored(file, once));
}

Picture readPicture(const Path& path, const DecodeOptions& options)
{
    const SharedBytes file = readFile(path);
    try {
        return decodePicture(file.view(), options);
    } catch (const std::exception& error) {
        throw Error(QObject::tr("Cannot read %1. %2").arg(toText(path), messageOf(error)));
    }
}

} // namespace tinct
