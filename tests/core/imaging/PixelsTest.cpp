#include "core/imaging/Pixels.h"

#include "core/base/Error.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Srgb.h"
#include "core/imaging/Thumbnail.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/support/SimdTargets.h"

#include <QColorSpace>
#include <lcms2.h>

#include <random>

using namespace tinct;
using namespace tinct::test;

namespace {

double sampleAt(const QImage& image, int x, int y, int channel)
{
    const bool deep = image.depth() == 16 || image.depth() == 64;
    const int samples = image.depth() / (deep ? 16 : 8);
    if (channel == 3 && samples < 4) {
        return deep ? 65535 : 255;
    }
    const uchar* row = image.constScanLine(y);
    const int index = samples * x + channel % samples;
    return deep ? reinterpret_cast<const std::uint16_t*>(row)[index] : row[index];
}

/// The mean of a channel over an area, with colors weighted by their alpha.
double plainMean(const QImage& image, const QRectF& area, int channel)
{
    double sum = 0;
    double weights = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRectF overlap = area & QRectF(x, y, 1, 1);
            const double opacity = image.hasAlphaChannel() && channel < 3 ? sampleAt(image, x, y, 3) : 1;
            sum += overlap.width() * overlap.height() * opacity * sampleAt(image, x, y, channel);
            weights += overlap.width() * overlap.height() * opacity;
        }
    }
    return sum / weights;
}

/// Red on the left; on the right, green that is fully transparent.
QImage cutOut(QSize size)
{
    QImage image(size, QImage::Format_RGBA8888);
    for (int i = 0; i < size.width() * size.height(); ++i) {
        const int x = i % size.width();
        image.setPixel(x, i / size.width(), x < size.width() / 2 ? qRgb(255, 0, 0) : qRgba(0, 255, 0, 0));
    }
    return image;
}

} // namespace

class PixelsTest : public QObject {
    Q_OBJECT

    /// To within a level, for random colors. It closes `profile`.
    static bool convertsAsLittleCms(const ColorEncoding& encoding, cmsHPROFILE profile, cmsUInt32Number layout)
    {
        QImage colors(256, 64, QImage::Format_RGBX8888);
        std::mt19937 random(1);
        std::generate_n(colors.bits(), colors.sizeInBytes(), [&] { return random() % 256 >> random() % 4; });
        const Owned<void, cmsCloseProfile> source(profile);
        const Owned<void, cmsCloseProfile> srgb(cmsCreate_sRGBProfile());
        const Owned<void, cmsDeleteTransform> exact(
            cmsCreateTransform(source.get(), layout, srgb.get(), TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                               cmsFLAGS_NOOPTIMIZE | cmsFLAGS_BLACKPOINTCOMPENSATION));
        QImage expected = colors.copy();
        cmsDoTransform(exact.get(), colors.constBits(), expected.bits(), colors.sizeInBytes() / 4);

        const QImage result = toSrgb(colors, encoding);
        return std::equal(result.constBits(), result.constBits() + result.sizeInBytes(), expected.constBits(),
                          [](int a, int b) { return std::abs(a - b) <= 1; });
    }

private slots:
    void shrinkingIsTheMeanByArea()
    {
        forEachSimdTarget([] {
            std::mt19937 random(1);
            for (int round = 0; round < 42; ++round) {
                const auto upTo = [&](int most) { return 1 + int(random() % most); };
                const std::array formats{QImage::Format_RGBX8888,   QImage::Format_RGBA8888, QImage::Format_RGBX64,
                                         QImage::Format_RGBA64,     QImage::Format_RGB888,   QImage::Format_Grayscale8,
                                         QImage::Format_Grayscale16};
                const int width = upTo(30);
                QImage source(width, upTo(round < 28 ? 8 : 24), formats[round % formats.size()]);
                std::generate_n(source.bits(), source.sizeInBytes(), [&] { return 4 + random() % 252; });
                const QSize target =
                    round < std::ssize(formats) ? source.size() : QSize{upTo(source.width()), upTo(source.height())};
                const QSizeF cell(double(source.width()) / target.width(), double(source.height()) / target.height());

                const QImage result = shrinkImage(source, target);

                for (int i = 0; i < 4 * target.width() * target.height(); ++i) {
                    const int x = i / 4 % target.width();
                    const int y = i / 4 / target.width();
                    const double expected = plainMean(source, {{x * cell.width(), y * cell.height()}, cell}, i % 4);
                    QCOMPARE_LE(std::abs(sampleAt(result, x, y, i % 4) - expected), 0.53);
                }
            }
        });
    }

    void rowsMayArriveInAnyBatches()
    {
        const QImage source = scene(2, {61, 97});
        for (const int height : {1, 7, 60, 97}) {
            for (const int batch : {1, 2, 13}) {
                Shrinker shrinker(source.size(), {20, height}, {});
                for (int y = 0; y < source.height(); y += batch) {
                    shrinker.addRows(source.constScanLine(y), source.bytesPerLine(),
                                     std::min(batch, source.height() - y));
                }
                QCOMPARE(shrinker.take(), shrinkImage(source, {20, height}));
            }
        }
    }

    void hiddenColorsDoNotBleed()
    {
        for (const QSize size : {QSize(3, 3), QSize(41, 20), QSize(41, 2)}) {
            const QImage result = resized(cutOut({8, 8}), size);
            const QRgb edge = result.pixel(size.width() / 2, 1);

            QCOMPARE(result.size(), size);
            QVERIFY(qAlpha(edge) > 100 && qAlpha(edge) < 155);
            QCOMPARE(edge & RGB_MASK, 0xFF0000U);
        }
    }

    void shrunkNeverEnlargesOrVanishes()
    {
        QCOMPARE(shrunk(flat(Qt::red, {30, 20}), 64).size(), QSize(30, 20));
        QCOMPARE(shrunk(flat(Qt::red, {3000, 1}), 64).size(), QSize(64, 1));
    }

    void pastedImageBecomesSrgb()
    {
        QImage pasted = softScene().convertToFormat(QImage::Format_ARGB32_Premultiplied);
        pasted.setColorSpace(QColorSpace::SRgb);
        pasted.convertToColorSpace(QColorSpace::AdobeRgb);

        QCOMPARE(normalized(pasted).format(), QImage::Format_RGBX8888);
        VERIFY_ALIKE(normalized(pasted), softScene(), 0.6);
        QCOMPARE(normalized(cutOut({8, 8})).format(), QImage::Format_RGBA8888);
        QVERIFY(normalized({}).isNull());
    }

    void matrixProfilesConvertAsLittleCmsDoes()
    {
        for (const Bytes& profile :
             {adobeRgbProfile(), codedProfile(12, 13), codedProfile(9, 18), codedProfile(11, 17)}) {
            QVERIFY(convertsAsLittleCms({.profile = profile}, cmsOpenProfileFromMem(profile.data(), profile.size()),
                                        TYPE_RGBA_8));
        }
    }

    void labConvertsAsLittleCmsDoes()
    {
        QVERIFY(convertsAsLittleCms({.model = ColorEncoding::Model::Lab}, cmsCreateLab4Profile(nullptr),
                                    TYPE_Lab_8 | EXTRA_SH(1)));
    }

    void sixteenBitsAreRoundedToEight()
    {
        QImage deep(16384, 1, QImage::Format_RGBX64);
        std::iota(reinterpret_cast<std::uint16_t*>(deep.bits()), reinterpret_cast<std::uint16_t*>(deep.bits()) + 65536,
                  0);
        const QImage result = toSrgb(deep, {});
        for (int level = 0; level < 65536; ++level) {
            QCOMPARE(result.constBits()[level], std::lround(level / 257.0));
        }
    }

    void highDynamicRangeKeepsMidtones()
    {
        // BT.2408 puts an 18% gray card at 38% in both PQ and HLG, and shows it at 26 of 203 nits.
        for (const int transfer : {16, 18}) {
            const ColorEncoding encoding{.profile = codedProfile(9, transfer)};
            VERIFY_ALIKE(toSrgb(flat(QColor(97, 97, 97)), encoding), flat(QColor(100, 100, 100)), 2);
            VERIFY_ALIKE(toSrgb(flat(Qt::white), encoding), flat(Qt::white), 0);
        }
    }

    void thumbnailKeepsLooksAndTransparency()
    {
        for (const QImage& pixels : {softScene({640, 480}), cutOut({400, 200})}) {
            const QImage thumbnail = decodeThumbnail(encodeThumbnail(pixels));

            QCOMPARE(thumbnail.format(), pixels.format());
            VERIFY_ALIKE(thumbnail, shrunk(pixels, thumbnailSide), 2);
        }
    }

    void damagedThumbnailIsRefused()
    {
        const Bytes bytes = encodeThumbnail(scene(1));
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = decodeThumbnail(ByteView(bytes).first(bytes.size() / 2)));
    }

    void pngLosesNothing() { QCOMPARE(decoded(encodePng(scene(1))), scene(1)); }
};

QTEST_GUILESS_MAIN(PixelsTest)
#include "PixelsTest.moc"
