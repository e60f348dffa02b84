#include "core/base/Error.h"
#include "core/imaging/Pixels.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/HeicGrid.h"
#include "tests/support/Mutations.h"

using namespace tinct;
using namespace tinct::test;

class HeicTest : public QObject {
    Q_OBJECT

    static constexpr double rounding = 0.7; ///< In levels.
    static constexpr int tileSide = 64;

    const QImage photo = softScene({150, 100}); ///< Ends inside the tiles, both ways.
    const Bytes grid = heicGridFile(photo, {.tileSide = tileSide});

private slots:
    void tilesMakeOnePicture()
    {
        const Picture picture = decodePicture(grid, {});

        QCOMPARE(picture.info.size, photo.size());
        QCOMPARE(picture.info.warning, "");
        VERIFY_ALIKE(picture.pixels, photo, 2.5);
        VERIFY_ALIKE(picture.pixels, decodedByLibheif(grid), rounding);
    }

    void allCoresGiveTheSamePicture()
    {
        for (const ByteView file : {ByteView(grid), ByteView(grid).first(grid.size() - 20)}) {
            QCOMPARE(decodePicture(file, {.useAllCores = true}).pixels, decodePicture(file, {}).pixels);
        }
    }

    void smallResultNeedsNoFilters()
    {
        VERIFY_ALIKE(decodePicture(grid, {.atLeast = 30, .atMost = 30}).pixels, shrunk(decodedByLibheif(grid), 30),
                     rounding);
    }

    void turnsAndMirrorsApplyInTheirOrder()
    {
        const QImage small = softScene({64, 40});
        for (const auto& turns : std::vector<decltype(HeicGridSettings::turns)>{{{"irot", 1}},
                                                                                {{"imir", 0}},
                                                                                {{"imir", 1}},
                                                                                {{"irot", 3}, {"imir", 0}},
                                                                                {{"irot", 3}, {"imir", 1}},
                                                                                {{"imir", 1}, {"irot", 1}}}) {
            const Bytes file = heicGridFile(small, {.tileSide = tileSide, .turns = turns});
            const Picture picture = decodePicture(file, {});

            QCOMPARE(picture.info.size, picture.pixels.size());
            VERIFY_ALIKE(picture.pixels, decodedByLibheif(file), rounding);
        }
    }

    void containerSaysHowColorsAreCoded()
    {
        const QImage small = softScene({64, 40});
        constexpr int lumaGreenOrange = 8; // One of those that are left to libheif.
        for (const int matrix : {1, 6, 9, lumaGreenOrange}) {
            for (const bool fullRange : {false, true}) {
                const Bytes file =
                    heicGridFile(small, {.tileSide = tileSide, .matrix = matrix, .fullRange = fullRange});
                VERIFY_ALIKE(decoded(file), decodedByLibheif(file), rounding);
            }
        }
    }

    void gainMapOfIos18IsIgnored()
    {
        const Picture picture = decodePicture(heicGridFile(photo, {.tileSide = tileSide, .gainMap = true}), {});

        QCOMPARE(picture.pixels, decoded(grid));
    }

    void truncatedFileGivesItsWholeRowsOfTiles()
    {
        const Picture picture = decodePicture(ByteView(grid).first(grid.size() - 10), {});

        QVERIFY(picture.info.warning.contains("64%"));
        VERIFY_ALIKE(picture.pixels.copy(0, 0, 150, tileSide), decoded(grid).copy(0, 0, 150, tileSide), 0);
        QCOMPARE(qAlpha(picture.pixels.pixel(10, tileSide)), 0);
    }

    void interruptedCopyThatEndsInZerosIsFlagged()
    {
        Bytes file = grid;
        const auto tiles = std::ranges::search(file, std::string_view("mdat")).end();
        std::fill(file.end() - (file.end() - tiles) / 4, file.end(), 0);

        QVERIFY(decodePicture(file, {}).info.warning.contains("64%"));
    }

    /// Only what comes before the first tile's settings is mutated, for the rest is libde265's to read.
    void mutatedContainersAreReadOrRefused()
    {
        const Bytes file = heicGridFile(softScene({100, 40}), {.tileSide = tileSide, .turns = {{"irot", 1}}});
        const auto ours = std::ranges::search(file, std::string_view("hvcC")).begin();
        const auto decode = [&](ByteView start) {
            Bytes bytes(start.begin(), start.end());
            bytes.insert(bytes.end(), ours, file.end());
            std::ignore = decodePicture(bytes, {.beforeHugeDecode = [] { throw Error("too slow for a test"); }});
        };
        QVERIFY(fuzz(Bytes(file.begin(), ours), decode, 200) > 0);
    }
};

QTEST_GUILESS_MAIN(HeicTest)
#include "HeicTest.moc"
