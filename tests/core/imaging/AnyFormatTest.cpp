#include "core/color/MainColors.h"
#include "core/imaging/Profiles.h"
#include "core/library/workers/Extraction.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"

#include <QColorSpace>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

namespace {

std::map<Path, Bytes> versionsOf(const QImage& photo)
{
    QImage wide = photo;
    wide.setColorSpace(QColorSpace::SRgb);
    wide.convertToColorSpace(QColorSpace::AdobeRgb);
    const Metadata adobeRgb{.profile = adobeRgbProfile()};
    const QImage sideways = photo.transformed(QTransform().rotate(-90));
    const Metadata turned{.exif = exifBlock({.orientation = 6}), .orientation = 6};
    return {{"same-r03.jpg", jpegFile(wide, {.exif = exifBlock({.interoperability = "R03"})})},
            {"same-cmyk.jpg", jpegFile(photo, {}, {.model = JpegSettings::Model::Cmyk})},
            {"same-png.JPG", pngFile(sideways, turned)},
            {"same.tif", tiffFile(wide.size(), samplesOf(wide), {.bits = 16}, adobeRgb)},
            {"same.webp", webpFile({wide}, adobeRgb)},
            {"same.heic", heifFile(sideways, turned)},
            {"same.avif", heifFile(photo, {}, {.av1 = true})},
            {"same.jxl", jpegXlFile(sideways, turned)},
            {"same.dng", dngFile(sideways, sideways, 6)}};
}

} // namespace

class AnyFormatTest : public QObject {
    Q_OBJECT

    const QImage photo = scene(100, {320, 240});
    const std::map<Path, Bytes> versions = versionsOf(photo);

private slots:
    void everyVersionFindsItselfAndThenTheOthers()
    {
        TestLibrary t;
        t.addMany("others", 8);
        for (const auto& [name, bytes] : versions) {
            t.temp.write(t / name, bytes);
        }
        QCOMPARE(summary(t.index()), "added 17, decoded 17");

        for (const auto& [name, bytes] : versions) {
            const Query query{.like = {exampleFromFile(t.library, t / name)}, .top = versions.size()};
            const QStringList found = t.names(search(t.library, query));

            QCOMPARE(found.first(), toText(name));
            QCOMPARE(found.filter("same").size(), std::ssize(versions));
        }
    }

    void everyVersionShowsTheSameMainColor()
    {
        const ColorShare expected = mainColors(samplePixels(photo)).front();
        for (const auto& [name, bytes] : versions) {
            const ColorShare shown =
                mainColors(samplePixels(decodePicture(bytes, workingDecodeOptions()).pixels)).front();

            QVERIFY2(deltaE(toLab(shown.color), toLab(expected.color)) < 2.5, name.c_str());
            QVERIFY2(std::abs(shown.share - expected.share) < 0.04, name.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(AnyFormatTest)
#include "AnyFormatTest.moc"
