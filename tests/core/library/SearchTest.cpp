#include "core/base/Files.h"
#include "core/imaging/Pixels.h"
#include "core/index/Snapshot.h"
#include "core/library/Palettes.h"
#include "core/library/categories/Categories.h"
#include "core/library/searching/ResultExport.h"
#include "core/library/searching/SavedSearches.h"
#include "tests/support/Mutations.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"

#include <QPainter>
#include <QTest>

using namespace tinct;
using test::summary;
using test::TestLibrary;
namespace fs = std::filesystem;

class SearchTest : public QObject {
    Q_OBJECT

    /// `top` over the given share of the height, and `bottom` below it.
    static QImage bands(const QColor& top, const QColor& bottom, double share)
    {
        QImage image = test::flat(bottom, {80, 80});
        QPainter(&image).fillRect(0, 0, 80, qRound(80 * share), top);
        return image;
    }

    static void addBands(const TestLibrary& t)
    {
        t.temp.save(t / "mostly red.png", bands({200, 30, 30}, Qt::white, 0.8));
        t.temp.save(t / "some red.png", bands({185, 40, 45}, Qt::white, 0.2));
        t.temp.save(t / "sky over grass.png", bands({90, 150, 230}, {60, 140, 50}, 0.5));
        t.temp.save(t / "grass over sky.png", bands({60, 140, 50}, {90, 150, 230}, 0.5));
    }

    static QByteArray textOf(const Path& file)
    {
        const SharedBytes bytes = mapFile(file);
        return {reinterpret_cast<const char*>(bytes.view().data()), std::ssize(bytes.view())};
    }

private slots:
    void tinyLibrariesRankRightly()
    {
        TestLibrary t;
        t.add("0.jpg", 0);
        t.index();
        const float same = t.searchFor(0, 5, SearchMethod::Color).at(0).score;
        QVERIFY(same > t.searchFor(1, 5, SearchMethod::Color).at(0).score + 0.25F);

        t.addMany("", 3);
        t.index();
        for (const int seed : {0, 1, 2}) {
            QCOMPARE(t.names(t.searchFor(seed, 1, SearchMethod::Color)), QStringList{QString::number(seed) + ".jpg"});
        }
    }

    void ownFileComesFirstAmongIdenticalOnes()
    {
        TestLibrary t;
        t.addMany("", 2);
        fs::copy(t / "1.jpg", t / "z.jpg");
        t.index();

        const auto results = search(t.library, {.like = {exampleFromFile(t.library, t / "z.jpg")}, .top = 2});

        QCOMPARE(summary(results), (QStringList{"z.jpg 1 identical", "1.jpg 1 identical"}));
    }

    void flatAndTinyPicturesFallBackOnColor()
    {
        TestLibrary t;
        addBands(t);
        t.temp.save(t / "green.png", test::flat({60, 140, 50}));
        t.index();

        const auto results =
            search(t.library, {.like = {exampleFromImage(test::flat({60, 140, 50}, {1, 1}))}, .top = 1});

        QCOMPARE(t.names(results), QStringList{"green.png"});
    }

    void regionSearchesForPartOfThePicture()
    {
        TestLibrary t;
        t.addMany("", 4);
        t.index();
        QImage collage = test::flat(Qt::gray, {2400, 900});
        QPainter(&collage).drawImage(0, 0, test::scene(1, {1200, 900}));
        QPainter(&collage).drawImage(1200, 0, test::scene(3, {1200, 900}));
        const Example whole = exampleFromFile(t.library, t.temp.save("collage.jpg", collage));
        const auto bestFor = [&](QRect region) {
            return t.names(search(t.library, {.like = {withRegion(t.library, whole, region)}, .top = 1}));
        };

        QCOMPARE(bestFor({0, 0, 1200, 900}), QStringList{"1.jpg"});
        QCOMPARE(bestFor({1200, 0, 5000, 5000}), QStringList{"3.jpg"});
        QVERIFY(test::errorOf([&] { bestFor({2400, 0, 10, 10}); }).contains("outside"));
    }

    void filtersApplyBeforeResultsAreCut()
    {
        TestLibrary t;
        t.addMany("many", 6);
        fs::last_write_time(t.add("old/Ölbild 10.jpg", 20), fs::file_time_type::clock::now() - std::chrono::days(4000));
        t.temp.save(t / "large/Ölbild 9.png", test::flat(Qt::yellow, {1000, 1000}));
        t.index();
        const auto bestWith = [&](const PhotoFilter& filter) {
            return t
                .names(search(t.library,
                              {.like = {exampleFromFile(t.library, t / "many/1.jpg")}, .filter = filter, .top = 1}))
                .join(',');
        };

        QCOMPARE(bestWith({.folder = t / "old"}), "old/Ölbild 10.jpg");
        QCOMPARE(bestWith({.to = QDate::currentDate().addYears(-5)}), "old/Ölbild 10.jpg");
        QCOMPARE(bestWith({.from = QDate::currentDate().addDays(2)}), "");
        QCOMPARE(bestWith({.minMegapixels = 1}), "large/Ölbild 9.png");
        QCOMPARE(bestWith({.nameContains = "öLBILD", .colorName = "yellow"}), "large/Ölbild 9.png");
        categories::decide(t.library, categories::create(t.library, "Kept"),
                           std::array{t.library.photoAt(t / "many/4.jpg")->hash}, Decision::Member);
        QCOMPARE(bestWith({.category = "kept"}), "many/4.jpg");
        QCOMPARE(t.list({.category = "Kept"}), QStringList{"many/4.jpg"});
        QCOMPARE(bestWith({.camera = "Leica"}), "");
        QCOMPARE(t.list({.nameContains = "bild"}), (QStringList{"large/Ölbild 9.png", "old/Ölbild 10.jpg"}));
        QCOMPARE(t.list({}, PhotoOrder::OldestFirst).front(), "old/Ölbild 10.jpg");
    }

    void chosenColorsMatchNeighborsAndHeedShares()
    {
        TestLibrary t;
        addBands(t);
        t.index();
        const auto bestFor = [&](const QString& colors) {
            return t.names(search(t.library, {.colors = parseChosenColors(colors), .top = 1})).front();
        };

        QCOMPARE(bestFor("#c0392b:60,white:20"), "mostly red.png");
        QCOMPARE(bestFor("#c0392b:20"), "some red.png");
        QCOMPARE(bestFor("red"), "mostly red.png");
        QVERIFY(bestFor("blue,green").contains("sky"));
        QCOMPARE(t.list({.colorName = "red"}), (QStringList{"mostly red.png", "some red.png"}));
    }

    void sketchMatchesWhereColorsAre()
    {
        TestLibrary t;
        addBands(t);
        t.index();

        QCOMPARE(t.names(search(t.library, {.sketch = bands({70, 160, 70}, Qt::transparent, 0.3), .top = 1})),
                 QStringList{"grass over sky.png"});
        QVERIFY(test::errorOf([&] {
                    static_cast<void>(search(t.library, {.sketch = test::flat(Qt::transparent)}));
                }).contains("nothing to search for"));
    }

    void moreAndLessLikeThisMoveResults()
    {
        TestLibrary t;
        t.addMany("", 8);
        t.index();
        Query query{.like = {exampleFromFile(t.library, t / "0.jpg")}};
        const std::vector<SearchResult> first = search(t.library, query);

        query.like.push_back(exampleFromPhoto(t.library, first.back().photo));
        query.unlike.push_back(exampleFromPhoto(t.library, first[1].photo));
        const QStringList second = t.names(search(t.library, query));

        QVERIFY(second.first(2).contains("0.jpg") && second.first(2).contains(t.names(first).back()));
        QCOMPARE(second.back(), t.names(first)[1]);
    }

    void savedSearchOutlivesItsPicture()
    {
        TestLibrary t;
        t.addMany("a", 4);
        t.index();
        const Path picture = t.add("../query.png", 2);
        const Query query{.like = {withRegion(t.library, exampleFromFile(t.library, picture), {10, 20, 200, 150})},
                          .match = {.subjectWeight = 0.8F},
                          .filter = {.folder = t / "a", .from = QDate(2001, 2, 3)},
                          .top = 3};
        saveSearch(t.library, "<b>it's</b>", query);
        fs::remove(picture);

        const Query loaded = loadSavedSearch(t.library, "<b>it's</b>");

        QVERIFY(loaded.filter == query.filter);
        QCOMPARE(loaded.like.at(0).region, query.like[0].region);
        QCOMPARE(summary(search(t.library, loaded)), summary(search(t.library, query)));
        fs::rename(t.photos, t.temp / "moved");
        t.library.relocate(t.photos, t.temp / "moved");
        QCOMPARE(loadSavedSearch(t.library, "<b>it's</b>").filter.folder, t.temp / "moved/a");
        removeSavedSearch(t.library, savedSearchNames(t.library).at(0));
        QVERIFY(savedSearchNames(t.library).isEmpty());
    }

    void damagedSavedSearchIsRefused()
    {
        const Query query{.like = {exampleFromImage(test::flat(Qt::red, {3, 2}))},
                          .colors = parseChosenColors("red:10,#123456")};

        QVERIFY(test::fuzz(toBytes(query), [](ByteView bytes) { static_cast<void>(queryFromBytes(bytes)); }) > 0);
    }

    void learnedPaletteNeedsNoOriginalsAndCanBeUndone()
    {
        TestLibrary t;
        t.addMany("", 4);
        t.index();
        const QStringList before = summary(t.searchFor(2));
        fs::rename(t.photos, t.temp / "away");

        const Palette learned = learnLibraryPalette(t.library, 100);
        QVERIFY(paletteError(t.library, learned) < paletteError(t.library, Palette::builtIn()));
        std::atomic<int> searches = 0;
        const auto searchMeanwhile = [&](const Progress&) { searches += summary(t.searchFor(2)) == before ? 1 : -100; };
        usePalette(t.library, PaletteChoice::Learned, {{}, searchMeanwhile});

        QVERIFY(searches > 0);
        QCOMPARE(paletteUsage(t.library).shares.size(), 100);
        fs::rename(t.temp / "away", t.photos);
        t.add("later.jpg", 9);
        t.index();
        QCOMPARE(t.names(t.searchFor(9, 1, SearchMethod::Color)), QStringList{"later.jpg"});

        fs::remove(t / "later.jpg");
        t.index();
        usePalette(t.library, PaletteChoice::BuiltIn);
        QCOMPARE(summary(t.searchFor(2)), before);
    }

    void exportsKeepNamesAsText()
    {
        TestLibrary t;
        t.add("<script>\"a\",b.jpg", 1);
        t.index();

        exportResults(t.library, t.searchFor(1), "<i>", t.temp / "sheet.html");
        exportResults(t.library, t.searchFor(1), "", t.temp / "table.CSV");

        const QByteArray sheet = textOf(t.temp / "sheet.html");
        QVERIFY(sheet.contains("&lt;script&gt;") && sheet.contains("data:image/jpeg") && !sheet.contains("<script")
                && !sheet.contains("<i>"));
        QVERIFY(textOf(t.temp / "table.CSV").contains("/<script>\"\"a\"\",b.jpg\","));
        QVERIFY(test::errorOf([&] { exportResults(t.library, {}, "", t.temp / "x.jpg"); }).contains(".csv"));
    }
};

QTEST_GUILESS_MAIN(SearchTest)
#include "SearchTest.moc"
