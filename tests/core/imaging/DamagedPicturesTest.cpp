#include "core/base/Error.h"
#include "core/imaging/Pixels.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Mutations.h"
#include "tests/support/TempFolder.h"

#include <QtEndian>
#include <tiff.h>

#include <fstream>

using namespace tinct;
using namespace tinct::test;

namespace {

QString refusal(ByteView file, const DecodeOptions& options = {})
{
    try {
        std::ignore = decodePicture(file, options);
    } catch (const Error& error) {
        return messageOf(error);
    }
    return {};
}

Bytes firstPart(const Bytes& file, double share)
{
    return {file.begin(), file.begin() + std::ptrdiff_t(share * double(file.size()))};
}

/// A bilevel TIFF that holds `bytes` of the pixels that it promises.
Bytes bilevelTiff(QSize size, std::size_t bytes)
{
    TiffStructure tiff;
    return tiff.finish(tiff.image(size, 1, PHOTOMETRIC_MINISWHITE, Bytes(bytes)));
}

/// A small JPEG whose header claims `side` pixels each way.
Bytes jpegClaiming(std::uint16_t side, bool progressive)
{
    Bytes file = jpegFile(flat(Qt::red), {}, {.progressive = progressive});
    const auto frame = std::ranges::search(file, Bytes{0xFF, std::uint8_t(progressive ? 0xC2 : 0xC0)}).begin();
    qToBigEndian(side, &frame[5]);
    qToBigEndian(side, &frame[7]);
    return file;
}

/// By how many bytes the process's resident memory peaks during `work`.
qint64 peakGrowth(const std::function<void()>& work)
{
    const auto peak = [] {
        std::ifstream status("/proc/self/status");
        for (std::string word; status >> word && word != "VmHWM:";) {
        }
        qint64 kilobytes = 0;
        status >> kilobytes;
        return 1024 * kilobytes;
    };
    std::ofstream("/proc/self/clear_refs") << "5"; // Resets the peak.
    const qint64 before = peak();
    work();
    return peak() - before;
}

} // namespace

class DamagedPicturesTest : public QObject {
    Q_OBJECT

    const QImage photo = scene(3, {320, 240});

private slots:
    void truncatedFileGivesThePartThatExists_data()
    {
        QTest::addColumn<Bytes>("whole");
        QTest::addColumn<bool>("zeroFilled");
        QTest::newRow("JPEG") << jpegFile(photo) << false;
        QTest::newRow("JPEG filled with zeros") << jpegFile(photo) << true;
        QTest::newRow("JPEG with restarts") << jpegFile(photo, {}, {.restartUnits = 20}) << false;
        QTest::newRow("PNG") << pngFile(photo) << false;
    }
    void truncatedFileGivesThePartThatExists()
    {
        QFETCH(Bytes, whole);
        QFETCH(bool, zeroFilled);
        Bytes file = firstPart(whole, 0.5);
        file.resize(zeroFilled ? whole.size() : file.size());

        const Picture picture = decodePicture(file, {});

        QVERIFY(picture.info.warning.contains("cut short"));
        QCOMPARE(picture.pixels.size(), photo.size());
        int rows = 0;
        while (rows < photo.height() && qAlpha(picture.pixels.pixel(0, rows)) == 255) {
            ++rows;
        }
        QVERIFY(rows > photo.height() / 4 && rows < photo.height() * 3 / 4);
        VERIFY_ALIKE(picture.pixels.copy(0, 0, photo.width(), rows), decoded(whole).copy(0, 0, photo.width(), rows),
                     0.1);
        QCOMPARE(qAlpha(picture.pixels.pixel(100, photo.height() - 1)), 0);
    }

    void truncatedProgressiveJpegIsWholeButFlagged()
    {
        const Bytes file = firstPart(jpegFile(photo, {}, {.progressive = true}), 0.6);
        for (const int side : {320, 40}) {
            const Picture picture = decodePicture(file, {.atLeast = side, .atMost = side});

            QVERIFY(picture.info.warning.contains("detail"));
            VERIFY_ALIKE(picture.pixels, shrunk(photo, side), 8);
        }
    }

    void progressiveJpegDamagedLateKeepsItsEarlierScans()
    {
        const Bytes whole = jpegFile(photo, {}, {.progressive = true});
        for (const std::uint8_t marker : {0x42, 0xC2, 0xC4, 0xD8, 0xDA}) {
            for (const double place : {0.5, 0.75, 0.95}) {
                Bytes file = whole;
                std::ranges::copy(Bytes{0xFF, marker}, &file[firstPart(whole, place).size()]);

                const Picture picture = decodePicture(file, {});

                QVERIFY(picture.info.warning.contains("detail"));
                VERIFY_ALIKE(picture.pixels, photo, 12);
            }
        }
    }

    void truncatedInterlacedPngIsWholeButFlagged()
    {
        const QImage soft = softScene({320, 240});
        for (const double share : {0.2, 0.5, 0.9}) {
            const Picture picture = decodePicture(firstPart(pngFile(soft, {}, {.interlaced = true}), share), {});

            QVERIFY(picture.info.warning.contains("detail"));
            VERIFY_ALIKE(picture.pixels, soft, 2);
        }
    }

    void tiffWithADamagedStripGivesThoseBefore()
    {
        Bytes file = tiffFile(photo.size(), samplesOf(photo), {.compression = COMPRESSION_ADOBE_DEFLATE});
        std::fill_n(&file[file.size() / 2], file.size() / 4, 0xFF);

        const Picture picture = decodePicture(file, {});

        QVERIFY(!picture.info.warning.isEmpty());
        VERIFY_ALIKE(picture.pixels.copy(0, 0, 320, 48), photo.copy(0, 0, 320, 48), 0);
    }

    void panoramaAndMotionPhotoAreOrdinaryJpegs()
    {
        for (const bool progressive : {false, true}) {
            const Bytes whole = jpegFile(photo, {}, {.progressive = progressive});
            const Bytes panorama(whole.begin(), whole.end() - 2);
            Bytes motion = whole;
            std::ranges::copy(std::string_view("\0\0\0\30ftypmp42 \xFF\xD8\xFF\xDA video", 23),
                              std::back_inserter(motion));

            for (const Bytes& file : {panorama, motion}) {
                const Picture picture = decodePicture(file, {});
                QCOMPARE(picture.info.warning, "");
                QCOMPARE(picture.pixels, decoded(whole));
            }
        }
    }

    void fileWithoutPixelsIsRefusedWithItsFormat()
    {
        const QImage small = softScene();
        QVERIFY(refusal({}).contains("empty"));
        QVERIFY(refusal(firstPart(jpegFile(photo), 0.004)).contains("JPEG"));
        QVERIFY(refusal(firstPart(webpFile({small}), 0.5)).contains("WebP"));
        QVERIFY(refusal(firstPart(heifFile(small), 0.7)).contains("HEIC"));
        QVERIFY(refusal(firstPart(jpegXlFile(small), 0.3)).contains("JPEG XL"));
        QVERIFY(refusal(firstPart(tiffFile(small.size(), samplesOf(small)), 0.5)).contains("TIFF"));
    }

    void errorNamesTheFile()
    {
        const TempFolder folder;
        try {
            std::ignore = readPicture(folder.write("notes.jpg", Bytes(100, 'x')), {});
            QFAIL("It was read");
        } catch (const Error& error) {
            QVERIFY(messageOf(error).contains("notes.jpg"));
        }
    }

    void damagedProfileMeansSrgb()
    {
        QCOMPARE(decoded(jpegFile(photo, {.profile = Bytes(500, 7)})), decoded(jpegFile(photo)));
    }

    void thumbnailOfAnUnknownRawIsNotThePhoto()
    {
        TiffStructure tiff;
        TiffStructure::Directory first = tiff.image({160, 120}, 8, PHOTOMETRIC_MINISBLACK, Bytes(160 * 120));
        first[TIFFTAG_SUBFILETYPE] = TiffStructure::number(FILETYPE_REDUCEDIMAGE);
        QVERIFY(refusal(tiff.finish(first)).contains("thumbnail"));
    }

    void picturePastTheLimitsIsRefusedFromItsHeader()
    {
        const DecodeOptions options{.beforeHugeDecode = [] { QFAIL("It began to decode"); }};
        QVERIFY(refusal(jpegClaiming(65000, true), options).contains("65000 × 65000"));
        QVERIFY(refusal(bilevelTiff({50000, 50000}, 100), options).contains("2 gigapixels"));
        QVERIFY(refusal(bilevelTiff({2'000'000, 1}, 100), options).contains("limit"));
    }

    void hugeDecodeIsAnnouncedBeforeItStarts()
    {
        const DecodeOptions options{.beforeHugeDecode = [] { throw Error("announced"); }};
        QCOMPARE(refusal(jpegClaiming(32000, true), options), "announced");
        QCOMPARE(refusal(jpegFile(photo, {}, {.progressive = true}), options), "");
    }

    void largePictureIsReadInLittleMemory()
    {
        constexpr QSize size(8000, 6000); // 192 MB if held whole.
        QImage page(size, QImage::Format_Mono);
        page.setColorTable({qRgb(255, 255, 255), qRgb(0, 0, 0)});
        page.fill(0);
        for (const Bytes& file :
             {qtFile(page, "PNG"), bilevelTiff(size, page.sizeInBytes()), jpegFile(flat(Qt::white, size))}) {
            QImage pixels;
            QCOMPARE_LT(peakGrowth([&] { pixels = decoded(file); }), 40'000'000);
            VERIFY_ALIKE(pixels, flat(Qt::white, {640, 480}), 0);
        }
    }

    void largeInterlacedPngIsReadFromItsLastPass()
    {
        const QImage large = softScene({5001, 3301});
        const Bytes file = pngFile(large, {}, {.interlaced = true});
        QImage pixels;
        QCOMPARE_LT(peakGrowth([&] { pixels = decoded(file); }), 40'000'000);
        VERIFY_ALIKE(pixels, shrunk(large, 640), 0.3);
        VERIFY_ALIKE(decoded(firstPart(file, 0.3)), pixels, 0.5);
    }

    void mutatedFilesAreReadOrRefused()
    {
        const QImage small = softScene({40, 24});
        const Metadata metadata{.exif = exifBlock()};
        const DecodeOptions options{.beforeHugeDecode = [] { throw Error("too slow for a test"); }};
        for (const Bytes& file :
             {jpegFile(small, metadata), jpegFile(small, {}, {.progressive = true}), pngFile(small, metadata),
              webpFile({small}, metadata),
              tiffFile(small.size(), samplesOf(small), {.bits = 12, .planar = true, .tiled = true}),
              tiffFile({4, 4}, samplesOf(small), {.samples = 4, .extraSample = 1, .compression = COMPRESSION_NONE})}) {
            QVERIFY(fuzz(file, [&](ByteView bytes) { std::ignore = decodePicture(bytes, options); }, 100) > 0);
        }
    }
};

QTEST_GUILESS_MAIN(DamagedPicturesTest)
#include "DamagedPicturesTest.moc"
