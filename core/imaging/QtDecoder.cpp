#include "core/imaging/Decoders.h"
#include "core/imaging/Shrinker.h"

#include <QBuffer>
#include <QImageReader>

namespace tinct {

Decoded decodeWithQt(ByteView file, const QString& format, const DecodeOptions& options)
{
    [[maybe_unused]] static const bool limitIsOurs = (QImageReader::setAllocationLimit(maxDecodeMemory >> 20), true);

    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), qsizetype(file.size())));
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
