#include "core/imaging/Thumbnail.h"

#include "core/imaging/Decode.h"
#include "core/imaging/Pixels.h"

#include <QBuffer>

namespace tinct {

Bytes encodeThumbnail(const QImage& pixels)
{
    QBuffer buffer;
    shrunk(pixels, thumbnailSide).save(&buffer, pixels.hasAlphaChannel() ? "PNG" : "JPEG", 80);
    return {buffer.data().begin(), buffer.data().end()};
}

QImage decodeThumbnail(ByteView bytes)
{
    return decodePicture(bytes, {}).pixels;
}

} // namespace tinct
