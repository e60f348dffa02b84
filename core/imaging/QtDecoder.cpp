#include "core/imaging/Decoders.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Signatures.h"

#include <QBuffer>
#include <QImageReader>

namespace tinct {
namespace {

QByteArray inPlace(ByteView file)
{
    return QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), qsizetype(file.size()));
}

/// An icon holds one picture at several sizes.
void jumpToLargest(QImageReader& reader)
{
    int largest = 0;
    int largestWidth = 0;
    for (int index = 0; index < reader.imageCount() && reader.jumpToImage(index); ++index) {
        if (reader.size().width() > largestWidth) {
            largest = index;
            largestWidth = reader.size().width();
        }
    }
    reader.jumpToImage(largest);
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
    if (format == u"ICO") {
        jumpToLargest(reader);
    }
    const QSize size = reader.size();
    if (!size.isValid()) {
        throw unreadable(format);
    }
    reserveMemory(4 * areaOf(checkedSize(size.width(), size.height())), options);
    const QImage image = reader.read();
    if (image.isNull()) {
        checkMemory(!QImage(size, QImage::Format_ARGB32).isNull()); // The reader does not say why it failed.
        throw unreadable(format);
    }
    return {.format = format, .pixels = shrinkImage(image, fitted(image.size(), options.atMost)), .size = image.size()};
}

Decoded decodeTga(ByteView file, const DecodeOptions& options)
{
    constexpr std::size_t kindOffset = 2;
    if (!startsWith(file, "\2", kindOffset) || !textOf(file).ends_with("TRUEVISION-XFILE.\0"sv)) {
        throw Error(
            QObject::tr("Tinct reads only uncompressed color TGA files of version 2. Export a copy as JPEG, PNG "
                        "or TIFF to search it."));
    }
    return decodeWithQt(file, "TGA", options);
}

} // namespace tinct
