#include "core/imaging/Owned.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"

#include <lcms2.h>
#include <tiff.h>

using namespace tinct;
using namespace tinct::test;

namespace {

constexpr QSize odd(101, 70); ///< Ends inside a tile, a strip and a byte.

QImage flatTiff(const std::vector<double>& samples, TiffSettings settings, const Metadata& metadata = {})
{
    settings.samples = int(samples.size());
    return decoded(tiffFile(odd, [&](int, int, int sample) { return samples[sample]; }, settings, metadata));
}

} // namespace

class TiffTest : public QObject {
    Q_OBJECT

    const QImage photo = softScene(odd);

private slots:
    void everyLayoutGivesTheSamePixels()
    {
        for (const int bits : {8, 12, 16, 32}) {
            for (const char* mode : {"w", "wb", "w8"}) {
                for (int layout = 0; layout < 8; ++layout) {
                    const TiffSettings settings{.bits = bits,
                                                .compression = layout < 4 ? COMPRESSION_LZW : COMPRESSION_NONE,
                                                .planar = layout % 2 == 1,
                                                .tiled = layout % 4 >= 2,
                                                .mode = mode};
                    QCOMPARE(decoded(tiffFile(odd, samplesOf(photo), settings)), photo);
                }
            }
        }
    }

    void uncompressedStripsMayLieInAnyOrder()
    {
        using T = TiffStructure;
        TiffStructure tiff;
        T::Directory first = tiff.image({2, 2}, 8, PHOTOMETRIC_MINISBLACK, Bytes{30, 40, 10, 20});
        first[TIFFTAG_ROWSPERSTRIP] = T::number(1);
        first[TIFFTAG_STRIPOFFSETS] = T::shorts({10, 8});
        first[TIFFTAG_STRIPBYTECOUNTS] = T::shorts({2, 2});

        const QImage pixels = decoded(tiff.finish(first));

        QCOMPARE(pixels.pixel(0, 0), qRgb(10, 10, 10));
        QCOMPARE(pixels.pixel(1, 1), qRgb(40, 40, 40));
    }

    void onlyTheFirstPageCounts() { QCOMPARE(decoded(tiffFile(odd, samplesOf(photo), {.pages = 3})), photo); }

    void floatsAreLinearLight()
    {
        for (const int bits : {16, 32}) {
            VERIFY_ALIKE(flatTiff({0.2159, 7.0, -1.0}, {.bits = bits, .floats = true}), flat(QColor(128, 255, 0), odd),
                         0);
        }
    }

    void grayIsReadAtEveryDepthAndEitherWayUp()
    {
        for (const int bits : {2, 4, 8, 16}) {
            VERIFY_ALIKE(flatTiff({1 / 3.0}, {.photometric = PHOTOMETRIC_MINISBLACK, .bits = bits}),
                         flat(QColor(85, 85, 85), odd), 0);
            VERIFY_ALIKE(flatTiff({1 / 3.0}, {.photometric = PHOTOMETRIC_MINISWHITE, .bits = bits}),
                         flat(QColor(170, 170, 170), odd), 0);
        }
    }

    void faxIsRead()
    {
        const TiffSettings settings{
            .photometric = PHOTOMETRIC_MINISWHITE, .samples = 1, .bits = 1, .compression = COMPRESSION_CCITTFAX4};
        const QImage page = decoded(tiffFile(odd, [](int x, int, int) { return x == 99 ? 1 : 0; }, settings));

        QCOMPARE(page.pixelColor(99, 5), Qt::black);
        QCOMPARE(page.pixelColor(100, 5), Qt::white);
    }

    void paletteIsLookedUp()
    {
        for (const int bits : {4, 8}) {
            VERIFY_ALIKE(flatTiff({0.2}, {.photometric = PHOTOMETRIC_PALETTE, .bits = bits}),
                         flat(QColor(204, 0, 51), odd), 0);
        }
    }

    void labIsConverted()
    {
        const QImage expected = flat(QColor(0, 128, 128), odd); // L 47.99, a -30.39, b -8.98 under D50.
        for (const int bits : {8, 16}) {
            const double scale = bits == 8 ? 1 / 255.0 : 256 / 65535.0;
            const std::vector samples{0.4799, (256 - 30.39) * scale, (256 - 8.98) * scale};
            VERIFY_ALIKE(flatTiff(samples, {.photometric = PHOTOMETRIC_CIELAB, .bits = bits}), expected,
                         bits == 8 ? 3 : 0.5);
        }
    }

    void lumaAndChromaAreConverted()
    {
        const TiffSettings jpeg{.photometric = PHOTOMETRIC_YCBCR, .compression = COMPRESSION_JPEG};
        VERIFY_ALIKE(decoded(tiffFile(odd, samplesOf(photo), jpeg)), photo, 3);
        VERIFY_ALIKE(flatTiff({76 / 255.0, 85 / 255.0, 1}, {.photometric = PHOTOMETRIC_YCBCR}), flat(Qt::red, odd), 1);
    }

    void extraSampleIsAlphaOnlyIfItSaysSo()
    {
        const auto pixel = [](const std::vector<double>& samples, int kind) {
            return flatTiff(samples, {.extraSample = kind}).pixel(3, 3);
        };
        QCOMPARE(pixel({0.4, 0, 0.2, 0.4}, EXTRASAMPLE_UNASSALPHA), qRgba(102, 0, 51, 102));
        QCOMPARE(pixel({0.4, 0, 0.0, 0.4}, EXTRASAMPLE_ASSOCALPHA), qRgba(255, 0, 0, 102));
        QCOMPARE(pixel({0.4, 0, 0.2, 0.4}, EXTRASAMPLE_UNSPECIFIED), qRgb(102, 0, 51));
    }

    void grayKeepsItsAlpha()
    {
        const TiffSettings settings{.photometric = PHOTOMETRIC_MINISBLACK, .extraSample = EXTRASAMPLE_UNASSALPHA};
        QCOMPARE(flatTiff({0.2, 0.4}, settings).pixel(3, 3), qRgba(51, 51, 51, 102));
    }

    void scanThatNamesACameraIsNotRaw()
    {
        const TiffSettings settings{.photometric = PHOTOMETRIC_MINISBLACK,
                                    .samples = 1,
                                    .bits = 16,
                                    .compression = COMPRESSION_NONE,
                                    .rowsPerStrip = 1000,
                                    .make = "Nikon"};
        const PhotoInfo info =
            decodePicture(tiffFile({400, 300}, [](int, int, int) { return 0.5; }, settings), {}).info;

        QCOMPARE(info.format, "TIFF");
        QCOMPARE(info.camera, "Nikon One");
    }

    void inksAreIdealWithoutAProfile()
    {
        VERIFY_ALIKE(flatTiff({1, 0.5, 0, 0.2}, {.photometric = PHOTOMETRIC_SEPARATED}), flat(QColor(0, 102, 204), odd),
                     0);
    }

    void inksFollowTheirProfile()
    {
        const Metadata metadata{.profile = pressProfile()};
        const QImage expected = flat(QColor(119, 119, 119), odd); // L 50.
        const QImage cyan = flat(Qt::cyan, odd);

        VERIFY_ALIKE(flatTiff({1, 0, 0, 0}, {.photometric = PHOTOMETRIC_SEPARATED}, metadata), expected, 1.5);
        VERIFY_ALIKE(decoded(jpegFile(cyan, metadata, {.model = JpegSettings::Model::Cmyk})), expected, 1.5);
        VERIFY_ALIKE(decoded(jpegFile(cyan, metadata, {.model = JpegSettings::Model::Ycck})), expected, 1.5);
    }

private:
    /// A press whose cyan prints middle gray, and whose other inks print black.
    static Bytes pressProfile()
    {
        const Owned<void, cmsCloseProfile> profile(cmsCreateProfilePlaceholder(nullptr));
        cmsSetProfileVersion(profile.get(), 4.3);
        cmsSetDeviceClass(profile.get(), cmsSigOutputClass);
        cmsSetColorSpace(profile.get(), cmsSigCmykData);
        cmsSetPCS(profile.get(), cmsSigLabData);
        cmsStage* table = cmsStageAllocCLut16bit(nullptr, 2, 4, 3, nullptr);
        const auto print = [](const cmsUInt16Number* inks, cmsUInt16Number* lab, void*) -> cmsInt32Number {
            lab[0] = inks[1] + inks[2] + inks[3] > 0 ? 0 : 0xFFFF - inks[0] / 2;
            lab[1] = lab[2] = 0x8080;
            return 1;
        };
        cmsStageSampleCLut16bit(table, print, nullptr, 0);
        const Owned<cmsPipeline, cmsPipelineFree> pipeline(cmsPipelineAlloc(nullptr, 4, 3));
        for (cmsStage* stage :
             {cmsStageAllocToneCurves(nullptr, 4, nullptr), table, cmsStageAllocToneCurves(nullptr, 3, nullptr)}) {
            cmsPipelineInsertStage(pipeline.get(), cmsAT_END, stage);
        }
        cmsWriteTag(profile.get(), cmsSigAToB0Tag, pipeline.get());
        cmsUInt32Number size = 4096;
        Bytes bytes(size);
        cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
        bytes.resize(size);
        return bytes;
    }
};

QTEST_GUILESS_MAIN(TiffTest)
#include "TiffTest.moc"
