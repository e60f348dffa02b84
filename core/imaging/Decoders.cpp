#include "core/imaging/Decoders.h"

namespace tinct {

QSize checkedSize(std::uint64_t width, std::uint64_t height)
{
    if (width == 0 || height == 0) {
        throw Error(QObject::tr("The picture has no pixels."));
    }
    if (width > maxPictureSide || height > maxPictureSide || width * height > maxPicturePixels) {
        throw Error(QObject::tr("At %1 × %2 pixels, the picture is over the limit of %3 gigapixels and %4 pixels a "
                                "side. Use a smaller copy.")
                        .arg(width)
                        .arg(height)
                        .arg(maxPicturePixels / 1e9)
                        .arg(maxPictureSide));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void reserveMemory(std::uint64_t bytes, const DecodeOptions& options)
{
    constexpr std::uint64_t huge = 256'000'000;
    if (bytes > maxDecodeMemory) {
        throw Error(
            QObject::tr("Decoding the picture would take %1 GB of memory, and the limit is %2 GB. Use a smaller "
                        "copy, or one in PNG, TIFF or baseline JPEG.")
                .arg(bytes / 1e9, 0, 'f', 1)
                .arg(maxDecodeMemory / 1e9));
    }
    if (bytes > huge && options.beforeHugeDecode) {
        options.beforeHugeDecode();
    }
}

Error unreadable(const QString& format, const QString& detail)
{
    const QString problem = QObject::tr("The %1 file is damaged, or of a kind that Tinct cannot decode").arg(format);
    return Error(detail.isEmpty() ? problem + '.' : QStringLiteral("%1 (%2).").arg(problem, detail.simplified()));
}

} // namespace tinct
