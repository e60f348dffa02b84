#include "core/base/Error.h"
#include "core/imaging/Pixels.h"
#include "core/imaging/Signatures.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Editing.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"

#include <tiff.h>

using namespace tinct;
using namespace tinct::test;
using T = TiffStructure;

namespace {

constexpr double lossy = 2.5;
constexpr int jpegXlCompression = 52546; // From DNG 1.7.

/// A DNG whose sensor data is in a compression that LibRaw cannot read, behind a thumbnail and a preview.
Bytes recentDng(QSize sensorSize, QSize previewSize, const Bytes& previewFile, std::uint16_t previewCompression)
{
    constexpr int linearRaw = 34892;
    TiffStructure tiff;
    const auto picture = [&](QSize size, int photometric, const Bytes& data, std::uint16_t compression) {
        T::Directory directory = tiff.image(size, 8, photometric, data);
        directory[TIFFTAG_SUBFILETYPE] = T::number(photometric == linearRaw ? 0 : FILETYPE_REDUCEDIMAGE);
        directory[TIFFTAG_COMPRESSION] = T::shorts({compression});
        directory[TIFFTAG_SAMPLESPERPIXEL] = T::shorts({3});
        return directory;
    };
    const std::uint32_t sensor = tiff.add(picture(sensorSize, linearRaw, Bytes(100, 1), jpegXlCompression));
    const std::uint32_t preview = tiff.add(picture(previewSize, PHOTOMETRIC_YCBCR, previewFile, previewCompression));
    T::Directory first = picture({16, 12}, PHOTOMETRIC_RGB, Bytes(16 * 12 * 3), COMPRESSION_NONE);
    first[TIFFTAG_SUBIFD] = {TIFF_LONG, 2, copyOf(bytesOf(std::array{sensor, preview}))};
    first[TIFFTAG_DNGVERSION] = T::bytes({1, 7, 0, 0});
    first[TIFFTAG_MAKE] = T::text("Example");
    first[TIFFTAG_MODEL] = T::text("Phone");
    return tiff.finish(first);
}

QImage decodedText(std::string_view file)
{
    return decoded(bytesOf(file));
}

} // namespace

class UnusualFilesTest : public QObject {
    Q_OBJECT

    const QImage photo = softScene();

private slots:
    void rarerFormatsAreRead()
    {
        VERIFY_ALIKE(decoded(tgaFile(photo)), photo, 0);
        VERIFY_ALIKE(decoded(qtFile(photo, "ICO")), photo, 0);
        VERIFY_ALIKE(decoded(jpeg2000File(photo)), photo, 0);

        QImage cutOut = photo.convertToFormat(QImage::Format_RGBA8888);
        cutOut.setPixelColor(3, 3, Qt::transparent);
        VERIFY_ALIKE(decoded(jpeg2000File(cutOut, {.isBareCodestream = true})), cutOut, 0);

        const Picture small = decodePicture(jpeg2000File(photo), {.atLeast = 70, .atMost = 80});
        QCOMPARE(small.info.size, photo.size());
        VERIFY_ALIKE(small.pixels, shrunk(photo, 80), lossy);
    }

    void formatThatIsNotReadIsNamed()
    {
        for (const auto& [name, start, format] : {std::tuple("a.psd", "8BPS\0\1"sv, "Photoshop"),
                                                  {"a.XCF", "gimp xcf v011", "GIMP"},
                                                  {"a.exr", "v/1\1\2", "OpenEXR"},
                                                  {"a.pcx", "\n\5\1\10", "PCX"},
                                                  {"a.svg", "<?xml version='1.0'?><svg>", "SVG"},
                                                  {"a.tga", "\0\0\12\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0\0"sv, "TGA"},
                                                  {"a.jpg", "<?xml version='1.0'?><html>", "not a picture"}}) {
            QVERIFY(hasPictureExtension(name));
            try {
                std::ignore = decodedText(start);
                QFAIL(name);
            } catch (const Error& error) {
                QVERIFY2(messageOf(error).contains(format), error.what());
            }
        }
        QVERIFY(looksLikePicture(bytesOf("8BPS\0\1"sv)));
        QVERIFY(!looksLikePicture(bytesOf("\n\5\1\10"sv)) && !looksLikePicture(bytesOf("P1 tasks for 2020\n"sv)));
    }

    void everyKindOfNetpbmIsRead()
    {
        for (const std::string_view red : {"P6 1 1 255 \xFF\0\0"sv, "P6\r\n# note\r\n1\t1\r\n255\n\xFF\0\0"sv,
                                           "P3\n1 1\n15\n15 0 0\n"sv, "P6\n1 1\n65535\n\xFF\xFF\0\0\0\0"sv}) {
            QVERIFY(looksLikePicture(bytesOf(red)));
            QCOMPARE(decodedText(red).pixel(0, 0), qRgb(255, 0, 0));
        }
        QCOMPARE(decodedText("P2 1 1 255 51\n").pixel(0, 0), qRgb(51, 51, 51));
        QCOMPARE(decodedText("P1\n2 1\n1 0\n").pixel(0, 0), qRgb(0, 0, 0));
    }

    void everyKindOf32BitBmpIsRead()
    {
        for (const std::uint32_t headerBytes : {40, 52, 56, 108, 124}) {
            for (const std::uint32_t method : {0, 3, 6}) {
                VERIFY_ALIKE(decoded(maskedBmpFile(photo, {headerBytes, method})), photo, 0);
            }
        }
        VERIFY_ALIKE(decoded(maskedBmpFile(photo, {.masks = {0x3FF00000, 0xFFC00, 0x3FF, 0}})), photo, 0.1);
        QImage cutOut = photo.convertToFormat(QImage::Format_RGBA8888);
        cutOut.setPixelColor(3, 3, Qt::transparent);
        VERIFY_ALIKE(decoded(maskedBmpFile(cutOut, {.masks = {0xFF000000, 0xFF0000, 0xFF00, 0xFF}})), cutOut, 0);
    }

    void tiffThatStartsWithAThumbnailShowsItsPhoto()
    {
        for (const bool isBelow : {false, true}) {
            TiffStructure tiff;
            const std::uint32_t main =
                tiff.add(tiff.image({600, 400}, 8, PHOTOMETRIC_MINISBLACK, Bytes(600 * 400, 51)));
            T::Directory first = tiff.image({60, 40}, 8, PHOTOMETRIC_MINISBLACK, Bytes(60 * 40));
            first[TIFFTAG_SUBFILETYPE] = T::number(FILETYPE_REDUCEDIMAGE);
            first[TIFFTAG_MAKE] = T::text("Example");
            if (isBelow) {
                first[TIFFTAG_SUBIFD] = T::number(main);
            }
            Bytes file = tiff.finish(first);
            if (!isBelow) {
                std::memcpy(&file[file.size() - sizeof(main)], &main, sizeof(main)); // The link to the next page.
            }

            const Picture picture = decodePicture(file, {});

            QCOMPARE(picture.info.format, "TIFF");
            VERIFY_ALIKE(picture.pixels, flat(QColor(51, 51, 51), {600, 400}), 0);
        }
    }

    void tiffColormapOfEightBitsIsNotBlack()
    {
        TiffStructure tiff;
        T::Directory first = tiff.image({8, 1}, 1, PHOTOMETRIC_PALETTE, Bytes{0x80});
        first[TIFFTAG_COLORMAP] = T::shorts({0, 200, 0, 100, 0, 50});
        QCOMPARE(decoded(tiff.finish(first)).pixel(0, 0), qRgb(200, 100, 50));
    }

    void dngThatLibRawRejectsShowsItsPreview()
    {
        const QImage rendering = softScene({600, 420});
        for (const Bytes& file : {recentDng({1200, 840}, rendering.size(), jpegFile(rendering), COMPRESSION_JPEG),
                                  recentDng({1200, 840}, rendering.size(), jpegXlFile(rendering), jpegXlCompression)}) {
            const Picture picture = decodePicture(file, {});

            QCOMPARE(picture.info.format, "RAW");
            QCOMPARE(picture.info.size, QSize(1200, 840));
            QCOMPARE(picture.info.camera, "Example Phone");
            VERIFY_ALIKE(picture.pixels, rendering, lossy);
        }
    }

    void uprightRawPreviewIsNotTurnedAgain()
    {
        const QImage portrait = softScene({448, 640});
        for (const int orientation : {6, 8}) {
            const Picture picture = decodePicture(dngFile(flat(Qt::gray, {800, 560}), portrait, orientation), {});

            QCOMPARE(picture.info.size, QSize(560, 800));
            VERIFY_ALIKE(picture.pixels, portrait, lossy);
        }
    }

    void pngColorCodesOverrideTheOtherChunks()
    {
        const Bytes gray = pngFile(flat(QColor(148, 148, 148)), {}, {.gamma = 1});
        QCOMPARE_GT(qRed(decoded(withPngChunk(gray, "cICP", "\11\20\0\1"sv)).pixel(0, 0)), 230); // White in PQ.
        QCOMPARE(qRed(decoded(withPngChunk(gray, "cICP", "\1\15\0\1"sv)).pixel(0, 0)), 148);
    }

    void statedSrgbBeatsALeftoverMarkOfAdobeRgb()
    {
        const Metadata leftover{.exif = exifBlock({.interoperability = "R03"})};
        const Metadata converted{
            .exif = exifBlock({.interoperability = "R03", .photo = {{EXIFTAG_COLORSPACE, T::shorts({1})}}})};

        QCOMPARE(decoded(withPngChunk(pngFile(photo, leftover), "sRGB", "\0"sv)), photo);
        QCOMPARE(decoded(jpegFile(photo, converted)), decoded(jpegFile(photo)));
    }
};

QTEST_GUILESS_MAIN(UnusualFilesTest)
#include "UnusualFilesTest.moc"
