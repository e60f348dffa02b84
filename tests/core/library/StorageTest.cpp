#include "core/catalog/Contents.h"
#include "core/library/Palettes.h"
#include "core/library/searching/SearchWarmer.h"
#include "core/library/segments/SearchIndex.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Damage.h"
#include "tests/support/library/ReadOnlyFolder.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

#include <fstream>
#include <future>
#include <random>
#include <set>

using namespace tinct;
using test::errorOf;
using test::hashesBelow;
using test::summary;
using test::TestLibrary;
namespace fs = std::filesystem;

class StorageTest : public QObject {
    Q_OBJECT

    using Hashes = std::map<Path, ContentHash>;

    static void scribble(const Path& file, std::size_t offset)
    {
        test::overwrite(file, offset, Bytes(std::min<std::size_t>(fs::file_size(file) - offset, 20'000), 'x'));
    }

    /// A library of three photos that nobody has open.
    static Path closedLibrary(const TestLibrary& t)
    {
        t.addMany("", 3);
        Library(t.library.folder()).index(std::array{t.photos}, {});
        return t.library.folder();
    }

private slots:
    void readingCreatesNothing()
    {
        TestLibrary t;

        QCOMPARE(t.library.status().photos, 0);
        QVERIFY(t.searchFor(1).empty());
        QCOMPARE(summary(t.library.rescan({}, {})), "");
        QVERIFY(!fs::exists(t.library.folder()));
    }

    void filesArePrivateAndPhotosUntouched()
    {
        TestLibrary t;
        t.addMany("", 2);
        const Hashes before = hashesBelow(t.photos);

        t.index();

        QVERIFY(hashesBelow(t.photos) == before);
        for (const auto& [path, hash] : hashesBelow(t.library.folder())) {
            QVERIFY2((fs::status(path).permissions() & ~fs::perms::owner_all) == fs::perms::none, path.c_str());
        }
    }

    void forgettingLeavesNoThumbnail()
    {
        TestLibrary t;
        t.add("secret.jpg", 1);
        t.index();
        const Bytes thumbnail = t.library.storage().thumbnails().get(t.searchFor(1).front().photo.content);
        const auto isOnDisk = [&] {
            return std::ranges::any_of(filesBelow(std::array{t.library.folder()}), [&](const Path& file) {
                const SharedBytes bytes = mapFile(file);
                return !std::ranges::search(bytes.view(), std::span(thumbnail).last(64)).empty();
            });
        };
        // A crash in mid-batch leaves a thumbnail that the catalog does not know.
        t.library.storage().thumbnails().put(*t.library.storage().write(), {{{ContentId{2}, thumbnail}}});
        QVERIFY(isOnDisk());

        t.library.forget(t.photos);

        QVERIFY(!isOnDisk());
        QVERIFY(t.searchFor(1).empty());
    }

    void segmentPlanCoversEveryIdOnceWithFewSegments()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            const std::uint32_t last = 1 + random() % (1U << (random() % 21));
            const auto plan = planSegments(ContentId{last}, true);
            std::size_t next = 0;
            for (const ContentRange range : plan) {
                QCOMPARE(static_cast<std::size_t>(range.first), next);
                QVERIFY(range.size() <= 65536);
                next += range.size();
            }
            QCOMPARE(next, last + 1);
            QVERIFY(plan.size() <= last / 65536 + 15);
        }
    }

    void photosAreFoundAcrossSegmentsAndAfterCompaction()
    {
        TestLibrary t;
        for (int i = 0; i < 520; ++i) {
            t.temp.save(t / "flat" / (std::to_string(i) + ".png"), test::flat(QColor(i % 256, i / 256, 0), {2, 2}));
        }
        t.add("early.jpg", 1);
        t.index();
        t.add("late.jpg", 2);
        t.index();
        QCOMPARE(filesBelow(std::array{t.library.folder() / "segments"}).size(), 4);
        QCOMPARE(t.searchFor(1, 1000).size(), 522);

        t.library.exclude(t / "flat");

        QCOMPARE(t.names(t.searchFor(1)), (QStringList{"early.jpg", "late.jpg"}));
        QCOMPARE(t.names(t.searchFor(2, 1, SearchMethod::Local)), QStringList{"late.jpg"});
        QVERIFY(catalog::absentContents(*t.library.storage().read()).size() < 128);
    }

    void damagedSegmentsRebuildThemselves_data()
    {
        QTest::addColumn<int>("damage");
        QTest::newRow("missing") << 0;
        QTest::newRow("cut") << 1;
        QTest::newRow("overwritten") << 2;
    }

    void damagedSegmentsRebuildThemselves()
    {
        QFETCH(int, damage);
        TestLibrary t;
        const Path segments = closedLibrary(t) / "segments";
        const QStringList before = summary(t.searchFor(1));
        const auto hashes = [&] {
            std::set<ContentHash> all;
            for (const auto& [path, hash] : hashesBelow(segments)) {
                all.insert(hash);
            }
            return all;
        };
        const auto sound = hashes();
        for (const Path& file : filesBelow({&segments, 1})) {
            damage == 0 ? void(fs::remove(file)) : damage == 1 ? fs::resize_file(file, 100) : scribble(file, 64);
        }

        Library reopened(t.library.folder());
        QCOMPARE(summary(search(reopened, {.like = {exampleFromImage(test::scene(1, {240, 180}))}})), before);
        QVERIFY(hashes() == sound);
    }

    void unusableCatalogIsRefusedUntouched_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "PRAGMA user_version = 999" << "newer version";
        QTest::newRow("foreign") << "PRAGMA application_id = 7" << "not a Tinct library";
        QTest::newRow("damaged") << "" << "is damaged";
    }

    void unusableCatalogIsRefusedUntouched()
    {
        QFETCH(QString, sql);
        QFETCH(QString, message);
        TestLibrary t;
        const Path catalog = closedLibrary(t) / "library.db";
        sql.isEmpty() ? scribble(catalog, 0) : Database(catalog).runScript(sql.toStdString());
        const Hashes before = hashesBelow(t.library.folder());

        QVERIFY(errorOf([&] { t.index(); }).contains(message));
        QVERIFY(errorOf([&] { t.library.forget(t.photos); }).contains(message));
        QVERIFY(errorOf([&] { static_cast<void>(t.searchFor(1)); }).contains(message));

        QVERIFY(hashesBelow(t.library.folder()) == before);
    }

    void catalogWithNoBytesIsDamagedAndNotNew()
    {
        TestLibrary t;
        fs::resize_file(closedLibrary(t) / "library.db", 0);

        QVERIFY(errorOf([&] { t.index(); }).contains("is damaged"));
    }

    void missingCatalogBesideThumbnailsIsNotAnEmptyLibrary()
    {
        TestLibrary t;
        fs::remove(closedLibrary(t) / "library.db");
        const Hashes before = hashesBelow(t.library.folder());

        QVERIFY(errorOf([&] { static_cast<void>(t.library.status()); }).contains("has lost its file library.db"));
        QVERIFY(errorOf([&] { static_cast<void>(t.searchFor(1)); }).contains("has lost"));
        QVERIFY(errorOf([&] { t.index(); }).contains("has lost"));
        QVERIFY(errorOf([&] { t.library.rescan({}, {}); }).contains("has lost"));

        QVERIFY(hashesBelow(t.library.folder()) == before);
    }

    void readOnlyLibraryIsSearchedButNotChanged()
    {
        TestLibrary t;
        const Path folder = closedLibrary(t);
        fs::remove_all(folder / "segments");
        const test::ReadOnlyFolder readOnly(folder);

        const Photo found = t.searchFor(1).front().photo;
        QCOMPARE(found.path, t / "1.jpg");
        QVERIFY(!t.library.thumbnail(found.content).isNull());
        QVERIFY(errorOf([&] { t.index(); }).contains("read-only"));
    }

    void secondIndexerWaitsAndSaysForWhom()
    {
        TestLibrary t;
        std::optional<WriterLock> held(std::in_place, closedLibrary(t), Job());
        t.add("new.jpg", 9);
        QString waitingFor;
        const auto letGo = [&](const Progress& progress) {
            if (held) {
                waitingFor = progress.activity;
                QCOMPARE(t.searchFor(9).size(), 3);
                held.reset();
            }
        };

        QCOMPARE(summary(t.library.rescan({}, {}, {{}, letGo})), "added 1, unchanged 3, decoded 1");
        QVERIFY(waitingFor.contains(QString::number(QCoreApplication::applicationPid())));
    }

    void searchWaitsForLargeSegmentsInsteadOfBuildingThemInMemory()
    {
        TestLibrary t;
        const WriterLock held(closedLibrary(t), {});
        t.library.storage().change([](Database& database) { database.run("UPDATE sqlite_sequence SET seq = 5000"); });
        int waits = 0;
        const auto writeSegments = [&](const Progress&) {
            ++waits;
            t.library.searchIndex().grow(held, {});
        };

        QCOMPARE(t.library.snapshot({{}, writeSegments})->live.toVector().size(), 3);
        QCOMPARE(waits, 1);
    }

    void searchBehindAnotherThatWaitsCanBeCancelled()
    {
        TestLibrary t;
        const WriterLock held(closedLibrary(t), {});
        t.library.storage().change([](Database& database) { database.run("UPDATE sqlite_sequence SET seq = 5000"); });
        std::stop_source stop;
        std::future<void> second;
        const auto cancelSecond = [&](const Progress&) {
            second = std::async(std::launch::async, [&] { static_cast<void>(t.library.snapshot({stop.get_token()})); });
            stop.request_stop();
            second.wait_for(std::chrono::seconds(10));
            t.library.searchIndex().grow(held, {});
        };

        static_cast<void>(t.library.snapshot({{}, cancelSecond}));

        QVERIFY_THROWS_EXCEPTION(Cancelled, second.get());
    }

    void learnedColorsAreCopiedWhenSegmentsAreRewritten()
    {
        TestLibrary t;
        t.addMany("", 3);
        t.index();
        static_cast<void>(learnLibraryPalette(t.library, 16, {}));
        usePalette(t.library, PaletteChoice::Learned, {});
        const SearchResult before = t.searchFor(1, 1, SearchMethod::Color).front();
        const Bytes otherThumbnail = t.library.storage().thumbnails().get(t.searchFor(2).front().photo.content);
        t.library.storage().thumbnails().put(*t.library.storage().write(), {{{before.photo.content, otherThumbnail}}});

        t.add("new.jpg", 9);
        t.index();

        QCOMPARE(summary(t.searchFor(1, 1, SearchMethod::Color)), summary({before}));
        QCOMPARE(t.names(t.searchFor(9, 1, SearchMethod::Color)), QStringList{"new.jpg"});
    }

    void warmerMapsEveryPageOfTheIndex()
    {
        TestLibrary t;
        const Path segments = closedLibrary(t) / "segments";
        std::size_t kilobytes = 0;
        for (const Path& file : filesBelow({&segments, 1})) {
            kilobytes += fs::file_size(file) / 1024;
        }
        const auto residentKilobytes = [&] {
            std::size_t total = 0;
            bool isSegment = false;
            std::ifstream maps("/proc/self/smaps");
            for (std::string word; maps >> word;) {
                isSegment |= word.starts_with(segments.native());
                if (std::size_t size = 0; word == "Rss:" && maps >> size && std::exchange(isSegment, false)) {
                    total += size;
                }
            }
            return total;
        };

        const SearchWarmer warmer(t.library);

        QTRY_VERIFY(residentKilobytes() >= kilobytes);
    }

    void twoIndexersOfANewLibraryDecodeEachPhotoOnce()
    {
        TestLibrary t;
        t.addMany("", 6);

        auto other =
            std::async(std::launch::async, [&] { return Library(t.library.folder()).index(std::array{t.photos}, {}); });
        const IndexReport ours = t.index();

        QCOMPARE(ours.decoded + other.get().decoded, 6);
        QCOMPARE(t.searchFor(1).size(), 6);
    }
};

QTEST_GUILESS_MAIN(StorageTest)
#include "StorageTest.moc"
