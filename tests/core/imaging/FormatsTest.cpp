#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/imaging/Pixels.h"
#include "core/imaging/Profiles.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/TempFolder.h"

#include <QColorSpace>

using namespace tinct;
using namespace tinct::test;
using namespace std::string_literals;

namespace {

constexpr double lossy = 2.5; ///< In levels. An unconverted profile or a wrong turn is at least twice as far.
const QStringList formatsWithMetadata{"JPEG", "PNG", "TIFF", "WebP", "HEIC", "AVIF", "JPEG XL"};

Bytes fileIn(const QString& format, const QImage& image, const Metadata& metadata = {})
{
    const TiffSettings withAlpha{.samples = 4, .extraSample = 2};
    const std::map<QString, std::function<Bytes()>> writers{
        {"JPEG", [&] { return jpegFile(image, metadata); }},
        {"PNG", [&] { return pngFile(image, metadata); }},
        {"TIFF", [&] { return tiffFile(image.size(), samplesOf(image), withAlpha, metadata); }},
        {"WebP", [&] { return webpFile({image}, metadata); }},
        {"HEIC", [&] { return heifFile(image, metadata); }},
        {"AVIF", [&] { return heifFile(image, metadata, {.av1 = true}); }},
        {"JPEG XL", [&] { return jpegXlFile(image, metadata); }},
        {"RAW", [&] { return dngFile(image, image, metadata.orientation); }},
    };
    return writers.contains(format) ? writers.at(format)() : qtFile(image, qPrintable(format));
}

void addRows(const QStringList& formats)
{
    QTest::addColumn<QString>("format");
    for (const QString& format : formats) {
        QTest::newRow(qPrintable(format)) << format;
    }
}

/// What a camera stores for `upright`, going by which sides of the view TIFF 6.0 calls row 0 and column 0.
QImage stored(const QImage& upright, int orientation)
{
    const bool sideways = orientation >= 5;
    const bool fromRight = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    QImage result(sideways ? upright.size().transposed() : upright.size(), upright.format());
    for (int y = 0; y < upright.height(); ++y) {
        for (int x = 0; x < upright.width(); ++x) {
            const QPoint place(fromRight ? upright.width() - 1 - x : x, fromBottom ? upright.height() - 1 - y : y);
            result.setPixel(sideways ? place.transposed() : place, upright.pixel(x, y));
        }
    }
    return result;
}

QImage inSpace(QImage image, const QColorSpace& space)
{
    image.setColorSpace(QColorSpace::SRgb);
    image.convertToColorSpace(space);
    return image;
}

Bytes bytesFrom(std::string_view text)
{
    return {text.begin(), text.end()};
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

    const QImage photo = softScene();

private slots:
    void formatIsToldByContent_data() { addRows(formatsWithMetadata + QStringList{"RAW", "BMP", "PPM"}); }
    void formatIsToldByContent()
    {
        QFETCH(QString, format);
        const TempFolder folder;
        const Bytes file = fileIn(format, photo);

        const Picture picture = readPicture(folder.write("misnamed.HEIC", file), {});

        QVERIFY(looksLikePicture(ByteView(file).first(64)));
        QCOMPARE(picture.info.format, format);
        QCOMPARE(picture.info.size, photo.size());
        QCOMPARE(picture.info.warning, "");
        QCOMPARE(picture.pixels.format(), QImage::Format_RGBX8888);
        VERIFY_ALIKE(picture.pixels, photo, lossy);
    }

    void largePictureIsReduced_data() { formatIsToldByContent_data(); }
    void largePictureIsReduced()
    {
        QFETCH(QString, format);
        const Picture picture = decodePicture(fileIn(format, photo), {.atLeast = 70, .atMost = 80});

        QCOMPARE(picture.info.size, photo.size());
        VERIFY_ALIKE(picture.pixels, shrunk(photo, 80), lossy);
    }

    void pictureIsTurnedOnce_data() { addRows(formatsWithMetadata + QStringList{"RAW"}); }
    void pictureIsTurnedOnce()
    {
        QFETCH(QString, format);
        const bool isHeif = format == "HEIC" || format == "AVIF"; // Before 1.17, libheif writes mirrors wrongly.
        for (const int orientation : isHeif ? QList{3, 6, 8} : QList{2, 3, 4, 5, 6, 7, 8}) {
            const Metadata metadata{.exif = exifBlock({.orientation = orientation}), .orientation = orientation};
            const Picture picture = decodePicture(fileIn(format, stored(photo, orientation), metadata), {});

            QCOMPARE(picture.info.size, photo.size());
            VERIFY_ALIKE(picture.pixels, photo, lossy);
        }
    }

    void heifWithoutRotationBoxFollowsExifUnlessAlreadyTurned()
    {
        const Metadata metadata{.exif = exifBlock({.orientation = 6, .size = photo.size().transposed()})};

        VERIFY_ALIKE(decoded(heifFile(stored(photo, 6), metadata)), photo, lossy);
        VERIFY_ALIKE(decoded(heifFile(photo, metadata)), photo, lossy);
    }

    void profileIsConverted_data() { addRows(formatsWithMetadata); }
    void profileIsConverted()
    {
        QFETCH(QString, format);
        for (const QColorSpace space : {QColorSpace::DisplayP3, QColorSpace::AdobeRgb, QColorSpace::ProPhotoRgb}) {
            const QImage wide = inSpace(photo, space);
            const Metadata metadata{.profile = bytesFrom(space.iccProfile().toStdString())};

            const double converted = difference(decoded(fileIn(format, wide, metadata)), photo);

            QCOMPARE_LT(converted, 0.7 * difference(wide, photo));
            QCOMPARE_LT(converted, 1.5 * lossy);
        }
    }

    void losslessJpegXlKeepsItsProfile()
    {
        const Bytes file =
            jpegXlFile(inSpace(photo, QColorSpace::AdobeRgb), {.profile = adobeRgbProfile()}, {.lossless = true});
        VERIFY_ALIKE(decoded(file), photo, 0.6);
    }

    void adobeRgbNamedOnlyInExifIsConverted()
    {
        const Metadata metadata{.exif = exifBlock({.interoperability = "R03"})};
        VERIFY_ALIKE(decoded(jpegFile(inSpace(photo, QColorSpace::AdobeRgb), metadata)), photo, lossy);
    }

    void heifColorCodesAreConverted()
    {
        const Bytes file = heifFile(inSpace(photo, QColorSpace::DisplayP3), {}, {.av1 = true, .primaries = 12});
        VERIFY_ALIKE(decoded(file), photo, lossy);
    }

    void linearPngKeepsItsShadows()
    {
        const QImage dark = flat(QColor(5, 9, 14));
        const QImage linear = inSpace(dark.convertToFormat(QImage::Format_RGBX64), QColorSpace::SRgbLinear);
        VERIFY_ALIKE(decoded(pngFile(linear, {}, {.gamma = 1})), dark, 0.4);
    }

    void pngGammaOfTwoPointTwoMeansSrgb() { QCOMPARE(decoded(pngFile(photo, {}, {.gamma = 0.45455})), photo); }

    void everyKindOfPngIsRead()
    {
        QCOMPARE(decoded(pngFile(photo, {}, {.interlaced = true})), photo);
        for (const auto kind : {QImage::Format_Mono, QImage::Format_Indexed8, QImage::Format_Grayscale8,
                                QImage::Format_Grayscale16, QImage::Format_RGBA64}) {
            const QImage image = photo.convertToFormat(kind);
            VERIFY_ALIKE(decoded(qtFile(image, "PNG")), image, 0.5);
        }
    }

    void everyKindOfJpegIsRead()
    {
        using Model = JpegSettings::Model;
        VERIFY_ALIKE(decoded(jpegFile(photo, {}, {.model = Model::Cmyk})), photo, lossy);
        VERIFY_ALIKE(decoded(jpegFile(photo, {}, {.model = Model::Ycck})), photo, lossy);
        QCOMPARE(decoded(jpegFile(photo, {}, {.progressive = true})), decoded(jpegFile(photo)));
        const QImage gray = decoded(jpegFile(photo, {}, {.model = Model::Gray}));
        QVERIFY(gray.allGray());
        VERIFY_ALIKE(decoded(jpegFile(gray, {}, {.model = Model::Gray})), gray, 1);
    }

    void firstPassGivesASmallPicture()
    {
        const QImage large = softScene({800, 560});
        for (const Bytes& file : {jpegFile(large, {}, {.progressive = true}), jpegXlFile(large)}) {
            const Picture picture = decodePicture(file, {.atLeast = 100, .atMost = 100});

            QCOMPARE(picture.info.warning, "");
            VERIFY_ALIKE(picture.pixels, shrunk(large, 100), lossy);
        }
    }

    void transparencyIsKept_data() { addRows({"PNG", "TIFF", "WebP", "HEIC", "AVIF", "JPEG XL"}); }
    void transparencyIsKept()
    {
        QFETCH(QString, format);
        QImage cutOut = photo.convertToFormat(QImage::Format_RGBA8888);
        for (qsizetype i = 3; i < cutOut.sizeInBytes() / 2; i += 4) {
            cutOut.bits()[i] = 0;
        }

        const QImage pixels = decoded(fileIn(format, cutOut));

        QCOMPARE(pixels.format(), QImage::Format_RGBA8888);
        VERIFY_ALIKE(pixels, cutOut, lossy);
    }

    void animationShowsItsFirstFrame()
    {
        const QImage first = flat(QColor(204, 51, 0));
        const QImage second = flat(Qt::blue);
        VERIFY_ALIKE(decoded(gifFile({first, second})), first, 0);
        VERIFY_ALIKE(decoded(webpFile({first, second})), first, lossy);
    }

    void rawShowsItsLargePreview()
    {
        const QImage rendering = softScene({640, 448});
        const Picture picture = decodePicture(dngFile(flat(Qt::gray, {800, 560}), rendering), {});

        QCOMPARE(picture.info.size, QSize(800, 560));
        QCOMPARE(picture.info.camera, "Example One");
        QCOMPARE(picture.info.captured.toString(Qt::ISODate), "2019-07-14T18:30:05Z");
        VERIFY_ALIKE(picture.pixels, rendering, lossy);
    }

    void rawWithOnlyAThumbnailIsDevelopedWithTheCamerasBalance()
    {
        QImage view = softScene({480, 336});
        std::fill_n(view.bits(), 16 * view.bytesPerLine(), 255); // Exposure is set by the brightest part.

        VERIFY_ALIKE(decoded(dngFile(stored(view, 6), flat(Qt::red), 6)), view, lossy);
    }

    void dateAndCameraAreRead_data() { addRows({"JPEG", "PNG", "WebP", "HEIC", "AVIF", "JPEG XL"}); }
    void dateAndCameraAreRead()
    {
        QFETCH(QString, format);
        const PhotoInfo info = decodePicture(fileIn(format, photo, {.exif = exifBlock()}), {}).info;

        QCOMPARE(info.captured.toString(Qt::ISODate), "2019-07-14T18:30:05Z");
        QCOMPARE(info.camera, "NIKON D90");
    }

    void staleExifThumbnailIsIgnored()
    {
        using T = TiffStructure;
        TiffStructure exif;
        const Bytes stale = jpegFile(flat(Qt::red, {160, 120}));
        const Metadata metadata{
            .exif = exif.finish({{0x201, T::number(exif.add(stale))}, {0x202, T::number(stale.size())}})};

        VERIFY_ALIKE(decodePicture(jpegFile(photo, metadata), {.atLeast = 80, .atMost = 80}).pixels, shrunk(photo, 80),
                     lossy);
    }

    void rawFilesLookLikePicturesAndVideosAndDocumentsDoNot()
    {
        for (const std::string& start :
             {"II*\0\x10\0\0\0CR"s, "MM\0*\0\0\0\x08"s, "IIRO\x08\0\0\0"s, "IIU\0\x18\0\0\0"s, "FUJIFILMCCD-RAW 0201"s,
              "\0\0\0\30ftypcrx \0\0\0\1crx isom"s, "II\x1A\0\0\0HEAPCCDR"s}) {
            QVERIFY2(looksLikePicture(bytesOf(start)), start.c_str());
        }
        for (const std::string& start :
             {""s, "\0\0\0\30ftypmp42\0\0\0\0isommp42avif"s, "\0\0\0\24ftypqt  \0\0\0\0qt  "s, "RIFF\0\0\0\0AVI LIST"s,
              "%PDF-1.7"s, "PK\3\4"s, "BMW service history, 2019"s, "<svg xmlns="s}) {
            QVERIFY2(!looksLikePicture(bytesOf(start)), start.c_str());
            QVERIFY_THROWS_EXCEPTION(Error, std::ignore = decodePicture(bytesOf(start), {}));
        }
    }

    void extensionsCountInAnyCase()
    {
        QVERIFY(hasPictureExtension("a/IMG_1.JPG") && hasPictureExtension("b.cr3") && hasPictureExtension("\xE9.Heic"));
        QVERIFY(!hasPictureExtension("a.jpg.xmp") && !hasPictureExtension("a.mov") && !hasPictureExtension("jpg"));
    }

    void threadsDecodeTheSamePixels()
    {
        std::vector<Bytes> files;
        for (const char* format : {"JPEG", "PNG", "TIFF", "WebP", "RAW", "BMP"}) {
            files.push_back(
                fileIn(format, photo, {.profile = gammaProfile(srgbChromaticities, 1.5 + double(files.size()))}));
        }
        std::vector<QImage> results(4 * files.size());
        parallelFor(results.size(), [&](std::size_t i) { results[i] = decoded(files[i / 4]); });

        for (std::size_t i = 0; i < results.size(); ++i) {
            QCOMPARE(results[i], decoded(files[i / 4]));
        }
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "FormatsTest.moc"
