#include "core/imaging/Thumbnail.h"

#include "core/base/Error.h"
#include "core/imaging/Decode.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Pixels.h"

#include <turbojpeg.h>
#include <webp/encode.h>

namespace tinct {
namespace {

constexpr int quality = 80;

Bytes encodeJpeg(const QImage& pixels)
{
    const Owned<void, tjDestroy> encoder(tjInitCompress());
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    const int status = tjCompress2(encoder.get(), pixels.constBits(), pixels.width(), int(pixels.bytesPerLine()),
                                   pixels.height(), TJPF_RGBX, &bytes, &size, TJSAMP_420, quality, TJFLAG_ACCURATEDCT);
    const Owned<unsigned char, tjFree> owner(bytes);
    return status == 0 ? Bytes(bytes, bytes + size) : Bytes();
}

Bytes encodeWebp(const QImage& pixels)
{
    std::uint8_t* bytes = nullptr;
    const std::size_t size = WebPEncodeRGBA(pixels.constBits(), pixels.width(), pixels.height(),
                                            int(pixels.bytesPerLine()), quality, &bytes);
    const Owned<std::uint8_t, WebPFree> owner(bytes);
    return {bytes, bytes + size};
}

} // namespace

Bytes encodeThumbnail(const QImage& pixels)
{
    // JPEG is much the faster to write and to read, but has no transparency.
    const QImage small = shrunk(pixels, thumbnailSide);
    Bytes bytes = small.hasAlphaChannel() ? encodeWebp(small) : encodeJpeg(small);
    if (bytes.empty()) {
        throw Error(QObject::tr("The thumbnail could not be made."));
    }
    return bytes;
}

QImage decodeThumbnail(ByteView bytes)
{
    const Picture picture = decodePicture(bytes, {.atLeast = thumbnailSide, .atMost = thumbnailSide});
    if (!picture.info.warning.isEmpty()) {
        throw Error(QObject::tr("The thumbnail is damaged."));
    }
    return picture.pixels;
}

} // namespace tinct
