#include "core/imaging/Decoders.h"
#include "core/imaging/Shrinker.h"

#include <QBuffer>
#include <QImageReader>

namespace tinct {
namespace {

QByteArray inPlace(ByteView file)
{
    return QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), qsizetype(file.size()));
}

} // namespace

int countGifFrames(ByteView file)
{
    QBuffer buffer;
    buffer.setData(inPlace(file));
    return QImageReader(&buffer, "gif").imageCount();
}

Decoded decodeWithQt(ByteView file, const QString& format, const DecodeOptions& options)
{
    [[maybe_unused]] static const bool limitIsOurs = (QImageReader::setAllocationLimit(maxDecodeMemory >> 20), true);

    QBuffer buffer;
    buffer.setData(inPlace(file));
    QImageReader reader(&buffer, format.toLower().toLatin1());
    const QSize size = reader.size();
    if (!size.isValid()) {
        throw unreadable(format);
    }
    reserveMemory(4 * areaOf(checkedSize(size.width(), size.height())), options);
    const bool isAnimated = reader.imageCount() > 1;
    const QImage image = reader.read();
    if (image.isNull()) {
        throw unreadable(format);
    }
    return {.format = format,
            .pixels = shrinkImage(image, fitted(image.size(), options.atMost)),
            .size = image.size(),
            .mayHoldMore = isAnimated};
}

} // namespace tinct
