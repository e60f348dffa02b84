#include "core/base/Error.h"
#include "core/color/ChosenColors.h"
#include "core/color/ColorDescription.h"
#include "core/color/ColorExport.h"
#include "core/color/DominantColors.h"
#include "core/color/PaletteLearning.h"
#include "core/color/PngExport.h"
#include "core/color/WholeLab.h"
#include "core/imaging/Decode.h"
#include "tests/support/Mutations.h"
#include "tests/support/Scenes.h"
#include "tests/support/SimdTargets.h"
#include "tests/support/TempFolder.h"

#include <QPainter>
#include <QTest>

#include <numeric>
#include <random>
#include <set>

using namespace tinct;

class BagOfColorsTest : public QObject {
    Q_OBJECT

    static ColorSignature signatureOf(const QImage& pixels)
    {
        return searchSignature(samplePixels(pixels), Palette::builtIn());
    }

private slots:
    void labMatchesPublishedValuesAndInverts()
    {
        QVERIFY(deltaE(toLab({255, 255, 255}), {100, 0, 0}) < 0.01F);
        QVERIFY(deltaE(toLab({255, 0, 0}), {53.24F, 80.09F, 67.20F}) < 0.02F);
        QVERIFY(deltaE(toLab({0, 0, 255}), {32.30F, 79.19F, -107.86F}) < 0.02F);
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            const Rgb color = toRgb(static_cast<QRgb>(random()));
            QVERIFY(toRgb(toLab(color)) == color);
        }
    }

    void wholeLabIsTheRoundedLabOnEveryTarget()
    {
        std::vector<Rgb> colors;
        for (QRgb color = 0; color < 1 << 24; color += 85) { // From black to white.
            colors.push_back(toRgb(color));
        }
        std::vector<WholeLab> expected(colors.size());
        std::ranges::transform(colors, expected.begin(), [](Rgb color) { return toWholeLab(toLab(color)); });

        QCOMPARE(deltaE(fromWholeLab(toWholeLab({32.3F, 79.6F, -107.9F})), {32, 80, -108}), 0);
        test::forEachSimdTarget([&] {
            std::vector<WholeLab> wholes(colors.size());
            toWholeLab(colors, wholes);
            QVERIFY(wholes == expected);
        });
    }

    void tableFindsNearlyTheNearestColor()
    {
        const Palette& palette = Palette::builtIn();
        std::mt19937 random(2);
        float excess = 0;
        for (int round = 0; round < 1000; ++round) {
            const Rgb color = toRgb(static_cast<QRgb>(random()));
            const auto gap = [lab = toLab(color)](Lab other) { return deltaE(lab, other); };
            excess += gap(palette.colors()[palette.indexOf(color)]) - gap(std::ranges::min(palette.colors(), {}, gap));
        }
        QVERIFY(excess / 1000 < 0.1F);
    }

    void sampleHasAboutThePapersPixelCountWhateverTheShape()
    {
        for (const QSize size : {QSize(1, 1), QSize(640, 480), QSize(3, 900), QSize(20000, 1)}) {
            QVERIFY(std::abs(std::ssize(samplePixels(test::flat(Qt::red, size)).pixels) - 16384) < 1200);
        }
    }

    void signatureIsIdfThenRootThenL1()
    {
        const std::vector<float> signature = makeSignature({0.8F, 0.2F, 0}, std::array{1.0F, 16.0F, 9.0F});

        QCOMPARE(signature[0], 1.0F / 3);
        QCOMPARE(signature[1], 2.0F / 3);
        QCOMPARE(signature[2], 0.0F);
    }

    void similarityIsSymmetricAndSurvivesExposureAndSize()
    {
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            const ColorSignature original = signatureOf(test::scene(seed));
            const ColorSignature other = signatureOf(test::scene(seed + 100));
            QImage darker = test::scene(seed, {300, 225});
            QPainter(&darker).fillRect(darker.rect(), QColor(0, 0, 0, 50));

            QCOMPARE(colorSimilarity(original, original), 1.0F);
            QCOMPARE(colorSimilarity(original, other), colorSimilarity(other, original));
            QVERIFY(colorSimilarity(original, signatureOf(darker)) > colorSimilarity(original, other) + 0.15F);
        }
    }

    void colorsHiddenUnderTransparencyDoNotCount()
    {
        QImage cutout = test::flat(QColor(0, 0, 255, 0), {64, 64});
        for (int i = 0; i < 64 * 20; ++i) {
            cutout.setPixelColor(i % 64, i / 64, Qt::red);
        }

        const std::vector<ColorShare> colors = mainColors(samplePixels(cutout));

        QCOMPARE(colors.size(), 1);
        QCOMPARE(toHex(colors[0].color), "#ff0000");
        QCOMPARE(signatureOf(cutout)[Palette::builtIn().indexOf({0, 0, 255})], 0);
        QVERIFY(mainColors(samplePixels(test::flat(Qt::transparent))).empty());
    }

    void mainColorsAreFewSortedAndWhole()
    {
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            const std::vector<ColorShare> colors = mainColors(samplePixels(test::scene(seed)));

            QVERIFY(colors.size() >= 3 && colors.size() <= 10);
            QVERIFY(std::ranges::is_sorted(colors, std::greater(), &ColorShare::share));
            QCOMPARE(std::accumulate(colors.begin(), colors.end(), 0.0F,
                                     [](float sum, ColorShare entry) { return sum + entry.share; }),
                     1.0F);
        }
    }

    void blockGivesItsCommonestColorAndNotItsMean()
    {
        QImage stripes = test::flat(Qt::red, {256, 256});
        for (int x = 0; x < 256; x += 4) {
            QPainter(&stripes).fillRect(x, 0, 1, 256, Qt::blue);
        }

        const std::vector<Lab> colors = dominantBlockColors(stripes, 1);

        QCOMPARE(std::ranges::count_if(colors, [](Lab color) { return deltaE(color, toLab({255, 0, 0})) < 1; }), 256);
    }

    void blockWithoutACommonColorGivesAnyOfItsOwn()
    {
        // Each block has each of 64 grays four times, and its last row hidden.
        QImage grays = test::flat(Qt::transparent, {256, 256});
        std::set<WholeLab> own;
        for (int pixel = 0; pixel < 256 * 256; ++pixel) {
            const int level = pixel % 16 * 16 + pixel / 256 % 4 * 4;
            grays.setPixel(pixel % 256, pixel / 256, pixel / 256 % 16 == 15 ? 0xFF : qRgb(level, level, level));
            own.insert(toWholeLab(toLab(toRgb(qRgb(level, level, level)))));
        }

        std::set<WholeLab> given;
        for (const Lab color : dominantBlockColors(grays, 1)) {
            given.insert(toWholeLab(color));
        }

        QVERIFY(std::ranges::includes(own, given));
        QVERIFY(given.size() > 55);
    }

    void learningIsReproducibleAndWeighsEveryColor()
    {
        const PhotoSource photos = [](std::size_t index) { return test::scene(static_cast<std::uint32_t>(index)); };

        const Palette palette = learnPalette(3, photos, 16);

        QVERIFY(std::ranges::equal(palette.bytes(), learnPalette(3, photos, 16).bytes()));
        QVERIFY(std::ranges::min(learnPalette(1, photos, 16).idf()) > 0.1F);
        QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(learnPalette(2, [](std::size_t) { return QImage(); }, 16)));
    }

    void damagedPalettesAndDescriptionsAreRefusedOrHarmless()
    {
        const QImage pixels = test::scene(1, {40, 30});
        const auto usePalette = [&](ByteView bytes) {
            static_cast<void>(describeColors(pixels, Palette(SharedBytes(Bytes(bytes.begin(), bytes.end())))));
        };
        const auto useColors = [](ByteView bytes) {
            static_cast<void>(expandShares(ColorDescription::fromBytes(bytes, 256).shares));
        };

        QVERIFY(test::fuzz(Palette::builtIn().bytes(), usePalette, 150) > 0);
        QVERIFY(test::fuzz(describeColors(pixels, Palette::builtIn()).toBytes(), useColors) > 0);
    }

    void chosenColorsParseAsPeopleWriteThem()
    {
        const std::vector<ChosenColor> colors = parseChosenColors(" #C0392B:60%, Grey ,teal,0af: 10");

        QCOMPARE(toHex(colors.at(0).color), "#c0392b");
        QVERIFY(colors.at(1).name == ColorName::Gray);
        QCOMPARE(colors.at(2).share, 0.15F);
        QCOMPARE(toHex(colors.at(3).color), "#00aaff");
        for (const char* wrong : {"", "plaid", "red:0", "red:nan", "red:70,blue:70", "red:100,blue",
                                  "red,red,red,red,red,red", "transparent"}) {
            QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(parseChosenColors(wrong)));
        }
    }

    void colorsExportInThreeFormats()
    {
        const test::TempFolder temp;
        const std::array<ColorShare, 2> colors{{{{255, 0, 16}, 0.75F}, {{0, 0, 0}, 0.25F}}};
        const auto exported = [&](const char* name) {
            exportColors(colors, "a */\nb", temp / name);
            const SharedBytes bytes = mapFile(temp / name);
            return QByteArray(reinterpret_cast<const char*>(bytes.view().data()), std::ssize(bytes.view()));
        };

        QVERIFY(exported("c.gpl").startsWith("GIMP Palette\nName: a */ b\nColumns: 0\n#\n255   0  16\t"));
        QVERIFY(exported("c.css").startsWith("/* a * / b */\n:root {\n    --color-1: #ff0010;"));
        QCOMPARE(QImage::fromData(exported("c.png")).pixel(700, 5), qRgb(255, 0, 16));
    }

    void savingNeverReplacesAPhoto()
    {
        const test::TempFolder temp;
        const Path photo = temp.save("photo.png", test::scene(1));

        QVERIFY_THROWS_EXCEPTION(Error, savePng(test::flat(Qt::red), photo));
        QVERIFY_THROWS_EXCEPTION(Error, savePng(test::flat(Qt::red), temp.write("notes.txt", Bytes{'x'})));
        savePng(test::flat(Qt::red), temp / "ours.png");
        savePng(test::flat(Qt::blue), temp / "ours.png");

        QCOMPARE(readPicture(photo, {}).pixels, test::scene(1));
        QCOMPARE(readPicture(temp / "ours.png", {}).pixels, test::flat(Qt::blue));
    }
};

QTEST_GUILESS_MAIN(BagOfColorsTest)
#include "BagOfColorsTest.moc"
