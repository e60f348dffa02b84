#include "core/imaging/JpegSkimmer.h"
#include "core/base/Error.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Pixels.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/support/Mutations.h"

#include <cstdio>
#include <random>

#include <jpeglib.h>

using namespace tinct;
using namespace tinct::test;

namespace {

QImage withHeader(ByteView file, const std::function<QImage(jpeg_decompress_struct&)>& read)
{
    jpeg_decompress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_decompress(&jpeg);
    const Owned<jpeg_decompress_struct, jpeg_destroy_decompress> owner(&jpeg);
    jpeg_mem_src(&jpeg, file.data(), file.size());
    jpeg_read_header(&jpeg, TRUE);
    return read(jpeg);
}

QImage skimmed(ByteView file)
{
    return withHeader(file, [](jpeg_decompress_struct& jpeg) { return skimJpeg(jpeg, 640).value_or(QImage()); });
}

QImage byLibjpeg(ByteView file)
{
    return withHeader(file, [](jpeg_decompress_struct& jpeg) {
        jpeg.scale_denom = 8;
        jpeg.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg);
        QImage pixels(int(jpeg.output_width), int(jpeg.output_height), QImage::Format_RGBX8888);
        for (int y = 0; y < pixels.height(); ++y) {
            uchar* row = pixels.scanLine(y);
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
        return pixels;
    });
}

/// Noise gives long codes and full blocks.
QImage withNoise(QImage image, int amount, bool colored, std::mt19937& random)
{
    uchar* samples = image.bits();
    int noise = 0;
    for (qsizetype i = 0; i < image.sizeInBytes(); ++i) {
        noise = colored || i % 4 == 0 ? int(random() % (2 * amount + 1)) - amount : noise;
        samples[i] = i % 4 == 3 ? 255 : std::clamp(samples[i] + noise, 0, 255);
    }
    return image;
}

const std::array samplings{QSize(1, 1), QSize(2, 1), QSize(1, 2), QSize(2, 2)};

} // namespace

class JpegSkimmerTest : public QObject {
    Q_OBJECT

private slots:
    void givesWhatLibjpegGives()
    {
        std::mt19937 random(1);
        const auto upTo = [&](int most) { return 1 + int(random() % most); };
        for (int round = 0; round < 80; ++round) {
            // Where chroma is subsampled, the two differ in how they spread it. Gray pictures have none.
            const JpegSettings settings{.restartUnits = round % 3 == 0 ? upTo(40) : 0,
                                        .lumaBlocks = samplings[round % 4],
                                        .quality = round % 5 == 0 ? 100 : upTo(100),
                                        .optimizedCodes = upTo(2) == 1};
            const bool colored = round % 4 == 0;
            QImage image = softScene({upTo(300), upTo(200)});
            if (!colored) {
                image = image.convertToFormat(QImage::Format_Grayscale8).convertToFormat(image.format());
            }
            const Bytes file = jpegFile(withNoise(image, upTo(100) - 1, colored, random), {}, settings);

            VERIFY_ALIKE(skimmed(file), byLibjpeg(file), colored ? 0.7 : 0.01);
        }
    }

    void subsampledColorsStayInPlace()
    {
        std::mt19937 random(2);
        const QImage image = withNoise(softScene({320, 224}), 20, true, random);
        const QImage truth = shrunk(image, 40);
        for (const QSize sampling : samplings) {
            const Bytes file = jpegFile(image, {}, {.lumaBlocks = sampling});

            VERIFY_ALIKE(skimmed(file), truth, difference(byLibjpeg(file), truth) + 0.7);
        }
    }

    void leavesOtherKindsAndDamageToLibjpeg()
    {
        const QImage image = scene(5);
        QVERIFY(skimmed(jpegFile(image, {}, {.progressive = true})).isNull());
        QVERIFY(skimmed(jpegFile(image, {}, {.model = JpegSettings::Model::Gray})).isNull());
        QVERIFY(skimmed(jpegFile(image, {}, {.lumaBlocks = {4, 1}})).isNull());
        for (const int restartUnits : {0, 7}) {
            const Bytes file = jpegFile(image, {}, {.restartUnits = restartUnits});
            const ByteView cut = ByteView(file).first(file.size() - 4);

            QVERIFY(!skimmed(ByteView(file).first(file.size() - 2)).isNull());
            QVERIFY(skimmed(cut).isNull());
            QVERIFY(!decodePicture(cut, {.atLeast = 60}).info.warning.isEmpty());
        }
    }

    void mutatedFilesAreReadOrRefused()
    {
        const DecodeOptions options{.atLeast = 1, .beforeHugeDecode = [] { throw Error("too slow for a test"); }};
        for (const QSize sampling : samplings) {
            const JpegSettings settings{
                .restartUnits = 3 * (sampling.width() - 1), .lumaBlocks = sampling, .optimizedCodes = true};
            const Bytes file = jpegFile(scene(5, {48, 40}), {}, settings);
            QVERIFY(fuzz(file, [&](ByteView bytes) { std::ignore = decodePicture(bytes, options); }) > 0);
        }
    }
};

QTEST_GUILESS_MAIN(JpegSkimmerTest)
#include "JpegSkimmerTest.moc"
