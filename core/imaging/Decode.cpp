#include "core/imaging/Decode.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/imaging/Pixels.h"

#include <QBuffer>
#include <QImageReader>
#include <turbojpeg.h>

namespace tinct {
namespace {

QByteArray borrowed(ByteView file)
{
    return QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), static_cast<qsizetype>(file.size()));
}

QImage decodeJpeg(ByteView file, QSize size, int atLeast)
{
    int divisor = 8;
    while (divisor > 1 && std::max(size.width(), size.height()) < atLeast * divisor) {
        divisor /= 2;
    }
    QImage pixels((size.width() + divisor - 1) / divisor, (size.height() + divisor - 1) / divisor,
                  QImage::Format_RGBX8888);
    const std::unique_ptr<void, int (*)(void*)> jpeg(tjInitDecompress(), tjDestroy);
    if (tjDecompress2(jpeg.get(), file.data(), file.size(), pixels.bits(), pixels.width(), 0, pixels.height(),
                      TJPF_RGBA, 0)
            != 0
        && tjGetErrorCode(jpeg.get()) == TJERR_FATAL) {
        return {};
    }
    return pixels;
}

} // namespace

bool looksLikePicture(ByteView file)
{
    QBuffer buffer;
    buffer.setData(borrowed(file.first(std::min<std::size_t>(file.size(), 4096))));
    buffer.open(QIODevice::ReadOnly);
    return QByteArrayList{"jpeg", "png", "webp", "tiff", "gif", "bmp"}.contains(QImageReader::imageFormat(&buffer));
}

bool hasPictureExtension(const Path& path)
{
    static const QStringList extensions{".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".gif", ".bmp"};
    return extensions.contains(toText(path.extension()).toLower());
}

Picture decodePicture(ByteView file, const DecodeOptions& options)
{
    if (!looksLikePicture(file)) {
        throw Error(QObject::tr("It is not a picture in a format that Tinct reads."));
    }
    QBuffer buffer;
    buffer.setData(borrowed(file));
    QImageReader reader(&buffer);
    Picture picture;
    picture.info.format = QString::fromLatin1(reader.format()).toUpper();
    picture.info.size = reader.size();
    const QImageIOHandler::Transformations turn = reader.transformation();
    QImage pixels = reader.format() == "jpeg" ? decodeJpeg(file, reader.size(), options.atLeast) : QImage();
    if (pixels.isNull()) {
        pixels = normalized(reader.read());
    }
    if (pixels.isNull()) {
        throw Error(QObject::tr("The picture is damaged."));
    }
    picture.pixels = shrunk(pixels, options.atMost)
                         .mirrored(turn.testFlag(QImageIOHandler::TransformationMirror),
                                   turn.testFlag(QImageIOHandler::TransformationFlip));
    if (turn.testFlag(QImageIOHandler::TransformationRotate90)) {
        picture.pixels = picture.pixels.transformed(QTransform().rotate(90));
        picture.info.size.transpose();
    }
    return picture;
}

Picture readPicture(const Path& path, const DecodeOptions& options)
{
    const SharedBytes file = mapFile(path);
    try {
        return decodePicture(file.view(), options);
    } catch (const Error& error) {
        throw Error(QObject::tr("Cannot read %1. %2").arg(toText(path), messageOf(error)));
    }
}

} // namespace tinct
