#include "core/library/searching/Example.h"

#include "core/base/Error.h"
#include "core/imaging/Pixels.h"
#include "core/library/workers/Extraction.h"

#include <QTransform>

namespace tinct {
namespace {

/// Pasted pictures are kept, and files are read again, at up to this long side for the sake of small regions.
constexpr int detailedSide = 4096;

int longSide(QSize size)
{
    return std::max(size.width(), size.height());
}

QImage atWorkingSize(const QImage& pixels)
{
    return shrunk(pixels, workingDecodeOptions().atMost);
}

QImage detailFor(Library& library, const Example& example, const Job& job)
{
    const auto wanted =
        std::int64_t{workingDecodeOptions().atLeast} * longSide(example.size) / longSide(example.region.size());
    const int side = static_cast<int>(std::min<std::int64_t>({wanted, detailedSide, longSide(example.size)}));
    if (!example.path.empty() && side > longSide(example.whole.size())) {
        try {
            if (PictureFile file = library.readFile(example.path, {side, detailedSide}, job);
                file.hash == example.hash) {
                return std::move(file.picture.pixels);
            }
        } catch (const Error&) { // It has gone offline since, and what we have of it will do.
        }
    }
    return example.whole;
}

} // namespace

Example exampleFromFile(Library& library, const Path& path, const Job& job)
{
    const auto [picture, hash] = library.readFile(path, workingDecodeOptions(), job);
    return {std::filesystem::absolute(path).lexically_normal(),
            hash,
            picture.info.size,
            picture.pixels,
            {},
            picture.pixels};
}

Example exampleFromPhoto(Library& library, const Photo& photo, const Job& job)
{
    try {
        return exampleFromFile(library, photo.path, job);
    } catch (const Error&) {
        const QImage thumbnail = library.thumbnail(photo.content);
        if (thumbnail.isNull()) {
            throw;
        }
        return {photo.path, photo.hash, photo.info.size, thumbnail, {}, thumbnail};
    }
}

Example exampleFromImage(const QImage& image)
{
    if (image.isNull()) {
        throw Error(QObject::tr("That is not a picture that Tinct can read."));
    }
    const QImage whole = shrunk(normalized(image), detailedSide / 2);
    return {.size = image.size(), .whole = whole, .pixels = atWorkingSize(whole)};
}

Example exampleFromData(Library& library, ByteView data, const Job& job)
{
    try {
        return exampleFromImage(library.readData(data, {detailedSide / 2, detailedSide / 2}, job).picture.pixels);
    } catch (const Error& error) {
        throw Error(QObject::tr("What was pasted or dropped cannot be read. %1").arg(messageOf(error)));
    }
}

Example withRegion(Library& library, Example example, QRect region, const Job& job)
{
    const QRect all({}, example.size);
    if (region.isNull() || region.contains(all)) {
        example.region = {};
        example.pixels = atWorkingSize(example.whole);
        return example;
    }
    example.region = region & all;
    if (example.region.isEmpty()) {
        throw Error(QObject::tr("%1: the region lies outside the picture, which is %2 × %3 pixels.")
                        .arg(toText(example.path), QString::number(all.width()), QString::number(all.height())));
    }
    const QImage detail = detailFor(library, example, job);
    const auto scale = QTransform::fromScale(1.0 * detail.width() / all.width(), 1.0 * detail.height() / all.height());
    example.pixels =
        atWorkingSize(normalized(detail.copy(scale.mapRect(QRectF(example.region)).toAlignedRect() & detail.rect())));
    return example;
}

} // namespace tinct
