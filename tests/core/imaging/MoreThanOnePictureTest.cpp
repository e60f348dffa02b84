#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"

#include <tiff.h>

using namespace tinct;
using namespace tinct::test;
using namespace std::string_view_literals;

namespace {

Bytes withInserted(Bytes file, std::size_t offset, ByteView more)
{
    file.insert(file.begin() + std::ptrdiff_t(offset), more.begin(), more.end());
    return file;
}

Bytes withVideo(const Bytes& file)
{
    return withInserted(file, file.size(), bytesOf("\0\0\0\20ftypmp42\0\0\0\0"sv));
}

/// A JPEG whose index (CIPA DC-007) lists itself and a second picture of the given type.
Bytes jpegListing(const QImage& photo, std::uint32_t type)
{
    constexpr std::uint16_t entriesTag = 0xB002;
    const std::array<std::uint32_t, 8> entries{0x20030000, 0, 0, 0, type, 0, 0, 0};
    const ByteView bytes = bytesOf(entries);
    const Bytes index = TiffStructure().finish({{entriesTag, TiffStructure::bytes({bytes.begin(), bytes.end()})}});
    const Bytes header{0xFF, 0xE2, 0, std::uint8_t(6 + index.size()), 'M', 'P', 'F', 0};
    return withInserted(jpegFile(photo), 2, withInserted(header, header.size(), index));
}

Bytes grayTiffWith(std::uint16_t tag)
{
    TiffStructure tiff;
    TiffStructure::Directory first = tiff.image({4, 4}, 8, PHOTOMETRIC_MINISBLACK, Bytes(16));
    first[tag] = tag == TIFFTAG_SUBIFD ? TiffStructure::number(tiff.add(first)) : TiffStructure::bytes(Bytes(40, 1));
    return tiff.finish(first);
}

void addRow(const char* name, const Bytes& file, bool holdsMore)
{
    QTest::newRow(name) << file << holdsMore;
}

} // namespace

class MoreThanOnePictureTest : public QObject {
    Q_OBJECT

private slots:
    void fileSaysWhetherItHoldsMore_data()
    {
        QTest::addColumn<Bytes>("file");
        QTest::addColumn<bool>("holdsMore");
        const QImage photo = softScene();
        const QImage other = flat(Qt::blue, photo.size());
        constexpr std::size_t afterPngHeader = 33;
        const ByteView animationControl = bytesOf("\0\0\0\10acTL\0\0\0\2\0\0\0\0\xF3\x8D\x93\x70"sv);

        addRow("JPEG", jpegFile(photo), false);
        addRow("JPEG with a preview", jpegListing(photo, 0x010002), false);
        addRow("stereo JPEG", jpegListing(photo, 0x020002), true);
        addRow("JPEG with a video", withVideo(jpegFile(photo)), true);
        addRow("PNG", pngFile(photo), false);
        addRow("animated PNG", withInserted(pngFile(photo), afterPngHeader, animationControl), true);
        addRow("WebP", webpFile({photo}), false);
        addRow("animated WebP", webpFile({photo, other}), true);
        addRow("GIF", gifFile({photo}), false);
        addRow("animated GIF", gifFile({photo, other}), true);
        addRow("TIFF", tiffFile(photo.size(), samplesOf(photo)), false);
        addRow("TIFF of two pages", tiffFile(photo.size(), samplesOf(photo), {.pages = 2}), true);
        addRow("TIFF with a picture below", grayTiffWith(TIFFTAG_SUBIFD), true);
        addRow("TIFF with layers", grayTiffWith(TIFFTAG_IMAGESOURCEDATA), true);
        addRow("HEIC", heifFile(photo), false);
        addRow("HEIC of two pictures", heifFile(photo, {}, {.pictures = 2}), true);
        addRow("HEIC with a video", withVideo(heifFile(photo)), true);
        addRow("JPEG XL, which cannot tell", jpegXlFile(photo), true);
        addRow("animated JPEG XL", jpegXlFile(photo, {}, {.frames = 2}), true);
        addRow("RAW", dngFile(photo, photo), false);
        addRow("BMP", qtFile(photo, "BMP"), false);
    }
    void fileSaysWhetherItHoldsMore()
    {
        QFETCH(Bytes, file);
        QTEST(decodePicture(file, {}).info.mayHoldMore, "holdsMore");
    }
};

QTEST_GUILESS_MAIN(MoreThanOnePictureTest)
#include "MoreThanOnePictureTest.moc"
