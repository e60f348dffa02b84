#include "tests/support/library/Damage.h"
#include "core/catalog/Contents.h"
#include "core/catalog/LibraryFiles.h"
#include "core/features/FeatureModel.h"
#include "core/library/safekeeping/Repair.h"
#include "core/library/searching/ExampleRanking.h"
#include "core/library/searching/ResultExport.h"
#include "core/library/segments/SearchIndex.h"
#include "tests/support/Mutations.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"
#include "tests/support/library/Thumbnails.h"

#include <QTest>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class DamageTest : public QObject {
    Q_OBJECT

    static constexpr int photoCount = 12;
    static constexpr std::size_t pageSize = ThumbnailPages::pageSize;

    /// Indexes some photos, and leaves the library closed.
    static Path indexed(const TestLibrary& t)
    {
        t.addMany("", photoCount);
        Library(t.library.folder()).index(std::array{t.photos}, {});
        return t.library.folder();
    }

    static bool isPartOf(const ThumbnailsByName& part, const ThumbnailsByName& all)
    {
        return std::ranges::includes(all, part);
    }

private slots:
    void anyZeroedPageCostsOnlyTheThumbnailsInIt()
    {
        const TestLibrary t;
        const Path sound = indexed(t);
        const ThumbnailsByName all = thumbnailsOf(sound);
        Database(sound / "library.db").run("UPDATE content SET model = 0 WHERE id % 2"); // As an upgrade may do.
        fs::rename(t.photos, t.temp / "offline");

        for (std::size_t page = 0; page < fs::file_size(sound / "thumbnails.db") / pageSize; ++page) {
            const Path folder = t.temp / std::to_string(page);
            fs::copy(sound, folder, fs::copy_options::recursive);
            overwrite(folder / "thumbnails.db", page * pageSize, Bytes(pageSize));
            const auto damaged = hashesBelow(folder);

            const ThumbnailsByName readable = thumbnailsOf(folder);
            QVERIFY(isPartOf(readable, all));
            QVERIFY(readable.size() >= (page < 3 ? photoCount : photoCount - 4)); // The first three hold no thumbnail.
            QVERIFY(hashesBelow(folder) == damaged);

            Library library(folder);
            QCOMPARE(verifyLibrary(library), photoCount - readable.size());
            QVERIFY(thumbnailsOf(folder) == readable);
            QVERIFY(ThumbnailFile(folder / "thumbnails.db", Database::Mode::Existing).isSound({}));
        }
    }

    void onlyWhatIsDamagedIsExtractedAgain_data()
    {
        QTest::addColumn<QString>("damage");
        QTest::addColumn<int>("least");
        QTest::addColumn<int>("most");
        QTest::newRow("a flipped bit") << "bit" << 1 << 1;
        QTest::newRow("a zeroed header") << "header" << 0 << 0;
        QTest::newRow("another schema") << "schema" << 0 << 0;
        QTest::newRow("a header that says read-only") << "version" << 0 << 0;
        QTest::newRow("cut in half") << "cut" << 4 << 9;
        QTest::newRow("missing") << "missing" << photoCount << photoCount;
    }

    void onlyWhatIsDamagedIsExtractedAgain()
    {
        QFETCH(QString, damage);
        QFETCH(int, least);
        QFETCH(int, most);
        TestLibrary t;
        const Path file = indexed(t) / "thumbnails.db";
        const ThumbnailsByName all = thumbnailsOf(t.library.folder());
        if (damage == "bit") {
            flipBit(file, offsetOf(std::span(all.at("5.jpg")).last(32), file));
        } else if (damage == "schema") {
            flipBit(file, offsetOf(bytesOf(std::string("INTEGER")), file));
        } else if (damage == "version") {
            constexpr std::size_t writeVersionOffset = 18;
            flipBit(file, writeVersionOffset);
        } else if (damage == "header") {
            overwrite(file, 0, Bytes(pageSize));
        } else {
            damage == "cut" ? fs::resize_file(file, fs::file_size(file) / 2) : void(fs::remove(file));
        }

        const std::int64_t decoded = t.index().decoded;

        QVERIFY2(decoded >= least && decoded <= most, qPrintable(QString::number(decoded)));
        QVERIFY(thumbnailsOf(t.library.folder()) == all);
        t.add("new.jpg", 99);
        QCOMPARE(t.index().decoded, 1);
    }

    void searchAndExportNeedNoThumbnailsAndWriteNothing()
    {
        const TestLibrary t;
        const Path folder = indexed(t);
        fs::remove(folder / "thumbnails.db");
        const auto before = hashesBelow(folder);
        {
            Library library(folder);

            const auto results = search(library, {.like = {exampleFromImage(scene(1, {240, 180}))}});
            exportResults(library, results, "Results", t.temp / "sheet.html");

            QCOMPARE(results.front().photo.path, t / "1.jpg");
            QVERIFY(hasMetDamage(library));
        }
        QVERIFY(hashesBelow(folder) == before);
        QCOMPARE(offsetOf(bytesOf(std::string("data:")), t.temp / "sheet.html"), fs::file_size(t.temp / "sheet.html"));
    }

    void flippedBitsInColorsAndFeaturesAreNeverUsed()
    {
        TestLibrary t;
        indexed(t);
        const QStringList before = summary(t.searchFor(1));
        const ContentId one = t.library.photoAt(t / "1.jpg")->content;
        const ContentId two = t.library.photoAt(t / "2.jpg")->content;
        t.library.storage().change([&](Database& database) {
            Bytes features = catalog::featuresOf(database, one, FeatureModel::builtIn().fingerprint());
            features[features.size() / 2] ^= 1U;
            database.run("UPDATE content_features SET data = ? WHERE content_id = ?", features, one);
            Bytes colors = catalog::colorsOf(database, two);
            colors.front() ^= 1U;
            database.run("UPDATE content_colors SET data = ? WHERE content_id = ?", colors, two);
        });
        fs::remove_all(t.library.folder() / "segments");

        QCOMPARE(storedFeatures(t.library, one).count(), 0);
        QCOMPARE(t.names(t.searchFor(2, 1, SearchMethod::Color)), QStringList{"2.jpg"});

        QCOMPARE(t.index().decoded, 2);
        QCOMPARE(summary(t.searchFor(1)), before);
    }

    void segmentThatRotsWithoutBeingTouchedIsRebuilt()
    {
        TestLibrary t;
        const Path segments = indexed(t) / "segments";
        const std::vector<Path> before = filesBelow({&segments, 1});
        // No program can change a file and keep its stamp, so it is the recorded hash that is changed instead.
        t.library.storage().write()->run("UPDATE segment SET hash = zeroblob(16) WHERE kind GLOB 'words*'");

        QCOMPARE(t.index().decoded, 0);

        QVERIFY(exists(before.front()));
        QVERIFY(!exists(before.back()));
        QCOMPARE(filesBelow({&segments, 1}).size(), 2);
    }

    void segmentsThatAreCutWhileInUseDoNoHarm()
    {
        TestLibrary t;
        const Path segments = indexed(t) / "segments";
        const QStringList before = summary(t.searchFor(1));
        const std::shared_ptr<const Snapshot> inUse = t.library.snapshot();

        for (const Path& file : filesBelow({&segments, 1})) {
            fs::resize_file(file, 0);
        }

        const auto ranking =
            rankByExample(t.library, {*inUse, inUse->live, 5}, exampleFromImage(scene(1, {240, 180})), {}, {});
        QCOMPARE(ranking.size(), 5);
        QCOMPARE(summary(t.searchFor(1)), before);
    }

    void segmentsThatAreOverwrittenWhileOpenAreNotSearched()
    {
        TestLibrary t;
        const Path segments = indexed(t) / "segments";
        const QStringList before = summary(t.searchFor(1));

        for (const Path& file : filesBelow({&segments, 1})) {
            overwrite(file, 64, Bytes(fs::file_size(file) / 2));
        }

        QCOMPARE(summary(t.searchFor(1)), before);
    }

    void dataOfAnOlderVersionGetsChecksumsWithoutBeingExtractedAgain()
    {
        TestLibrary t;
        indexed(t);
        const ThumbnailsByName all = thumbnailsOf(t.library.folder());
        t.library.storage().write()->run(
            "UPDATE content_checksum SET thumbnail = NULL, colors = NULL, features = NULL");
        QVERIFY(thumbnailsOf(t.library.folder()) == all);

        QCOMPARE(t.index().decoded, 0);

        QCOMPARE(t.library.storage().read()->value<int>("SELECT count(thumbnail) FROM content_checksum"), photoCount);
        QVERIFY(thumbnailsOf(t.library.folder()) == all);
    }

    void largeLibraryIsCheckedInPartsWithPausesBetween()
    {
        TestLibrary t;
        for (int i = 0; i < 520; ++i) {
            t.temp.save(t / (std::to_string(i) + ".png"), flat(QColor(i % 256, i / 256, 0), {2, 2}));
        }
        t.index(IndexDepth::ColorOnly);
        QCOMPARE(t.index(IndexDepth::ColorOnly).decoded, 0);
        t.library.storage().write()->run("UPDATE content_checksum SET colors = 0 WHERE content_id = 100");

        QCOMPARE(t.index(IndexDepth::ColorOnly).decoded, 0);

        t.library.storage().write()->run("UPDATE state SET checked_at = checked_at - 3600 * 1000");
        QCOMPARE(t.index(IndexDepth::ColorOnly).decoded, 1);
    }

    void pageReaderFindsRowsOfAnySizeAndSurvivesDamage()
    {
        const TempFolder temp;
        std::map<ContentId, Bytes> rows;
        {
            ThumbnailFile file(temp / "thumbnails.db", Database::Mode::Create);
            for (const std::size_t size : {1, 100, 4056, 4057, 4058, 4500, 4600, 8149, 8150, 8200, 20'000}) {
                const auto content = static_cast<ContentId>(size * 1000);
                std::generate_n(std::back_inserter(rows[content]), size, [n = size]() mutable { return ++n % 251; });
                file.put({{{content, rows[content]}}});
            }
        }
        const auto countFound = [&](ByteView bytes) {
            const auto read = [&](std::uint64_t offset, std::span<std::uint8_t> out) {
                const bool fits = offset + out.size() <= bytes.size();
                std::ranges::copy(fits ? bytes.subspan(offset, out.size()) : ByteView(), out.begin());
                return fits;
            };
            const ThumbnailPages pages(read, bytes.size(), {});
            return std::ranges::count_if(
                rows, [&](const auto& row) { return std::ranges::count(pages.candidates(row.first), row.second) > 0; });
        };
        const SharedBytes file = mapFile(temp / "thumbnails.db");

        QCOMPARE(countFound(file.view()), std::ssize(rows));
        fuzz(file.view(), countFound);
    }
};

QTEST_GUILESS_MAIN(DamageTest)
#include "DamageTest.moc"
