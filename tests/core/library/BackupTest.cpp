#include "core/library/safekeeping/Backup.h"
#include "core/catalog/LibraryFiles.h"
#include "core/library/categories/CategoryExamples.h"
#include "core/library/safekeeping/AutomaticBackups.h"
#include "core/library/safekeeping/Housekeeping.h"
#include "core/library/safekeeping/Restore.h"
#include "core/library/searching/SavedSearches.h"
#include "tests/support/library/Damage.h"
#include "tests/support/library/OlderSchema.h"
#include "tests/support/library/TestLibrary.h"
#include "tests/support/library/Thumbnails.h"

#include <QTest>

#include <sys/stat.h>

#include <future>
#include <random>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class BackupTest : public QObject {
    Q_OBJECT

    /// Four photos, of which one is in a category, and an automatic backup of that. The library is left closed.
    static Path filled(const TestLibrary& t)
    {
        t.addMany("", 4);
        Library library(t.library.folder());
        library.index(std::array{t.photos}, {});
        categories::addFiles(library, "Trips", std::array{t / "2.jpg"}, Decision::Member);
        finishUsing(library);
        return library.folder();
    }

    static Path backedUp(const Path& folder, const Path& file)
    {
        Library library(folder);
        backUpLibrary(library, file);
        return file;
    }

    static QString contentsOf(const Path& folder)
    {
        Library library(folder);
        QStringList parts{QString::number(library.status().photos) + " photos"};
        for (const Category& category : categories::list(library)) {
            parts << category.name + ' ' + QString::number(categories::members(library, category.name).size());
        }
        return parts.join(", ");
    }

private slots:
    void backupBringsBackOfflinePhotosWhereNothingIsLeft()
    {
        TestLibrary t;
        const Path folder = filled(t);
        const ThumbnailsByName thumbnails = thumbnailsOf(folder);
        const Path file = backedUp(folder, t.temp / "saved.tinct");
        QCOMPARE(fs::status(file).permissions() & ~fs::perms::owner_all, fs::perms::none);
        fs::remove_all(folder);

        const RestoreReport report = restoreLibrary(folder, file);

        QVERIFY(report.replacedLibrary.empty());
        QCOMPARE(contentsOf(folder), "4 photos, Trips 1");
        QVERIFY(thumbnailsOf(folder) == thumbnails);
        QCOMPARE(t.names(t.searchFor(3, 1)), QStringList{"3.jpg"});
        QCOMPARE(summary(t.index()), "unchanged 4");
    }

    void backupDuringIndexingIsWhole()
    {
        TestLibrary t;
        filled(t);
        t.addMany("more", 16);
        auto indexing = std::async(std::launch::async, [&] { t.index(); });
        int round = 0;
        do {
            const Path copy = t.temp / std::to_string(++round);
            const RestoreReport report = restoreLibrary(copy, backedUp(t.library.folder(), t.temp / "saved.tinct"));
            QVERIFY(report.photos >= 4);
            QCOMPARE(report.missingThumbnails, 0);
        } while (indexing.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready);
        indexing.get();
    }

    void backupReplacesNothingButABackup()
    {
        TestLibrary t;
        const Path folder = filled(t);
        const Path earlier = backedUp(folder, t.temp / "earlier.tinct");
        fs::create_symlink(earlier, t / "link");
        fs::copy(folder / "library.db", t / "library.db");
        QCOMPARE(::mkfifo((t / "pipe").c_str(), 0600), 0);
        const auto before = hashesBelow(t.photos);

        for (const Path& file : {t / "1.jpg", t / "link", t / "library.db", t / "pipe", t.photos, t / "no/folder",
                                 Path(), folder / "library.db", folder / "new.tinct"}) {
            QVERIFY2(!errorOf([&] { backUpLibrary(t.library, file); }).isEmpty(), file.c_str());
        }

        QVERIFY(hashesBelow(t.photos) == before);
        QCOMPARE(backUpLibrary(t.library, earlier), 4);
    }

    void restoreRefusesABadFileAndChangesNothing()
    {
        const TestLibrary t;
        const Path folder = filled(t);
        const Path good = backedUp(folder, t.temp / "good.tinct");
        const auto before = hashesBelow(folder);
        const auto errorFor = [&](const Path& original, const std::function<void(const Path&)>& spoil) {
            fs::copy(original, t.temp / "bad", fs::copy_options::overwrite_existing);
            spoil(t.temp / "bad");
            return errorOf([&] { restoreLibrary(folder, t.temp / "bad"); });
        };

        std::mt19937 random(1);
        for (int round = 0; round < 20; ++round) {
            const std::size_t offset = 100 + random() % (fs::file_size(good) - 100);
            QVERIFY(errorFor(good, [&](const Path& file) { flipBit(file, offset); }).contains("is damaged or cut"));
            QVERIFY(
                errorFor(good, [&](const Path& file) { fs::resize_file(file, offset); }).contains("is damaged or cut"));
        }
        const Path plain = folder / "library.db";
        QVERIFY(
            errorFor(plain, [](const Path& file) { fs::resize_file(file, fs::file_size(file) - 1); }).contains("cut"));
        QVERIFY(errorFor(plain, [](const Path& file) {
                    Database(file).run("PRAGMA user_version = 99");
                }).contains("newer"));
        QVERIFY(errorFor(plain, [](const Path& file) { fs::resize_file(file, 0); }).contains("not a backup"));
        QVERIFY(errorFor(folder / "thumbnails.db", [](const Path&) {}).contains("not a backup"));
        QVERIFY(errorFor(t / "1.jpg", [](const Path&) {}).contains("not a backup"));

        QVERIFY(hashesBelow(folder) == before);
    }

    void restoreLeavesAnotherProgramsDatabaseInPlace()
    {
        const TestLibrary t;
        const Path file = backedUp(filled(t), t.temp / "saved.tinct");
        Database(t / "library.db").run("CREATE TABLE song (title)");

        QVERIFY(errorOf([&] { restoreLibrary(t.photos, file); }).contains("not a Tinct library"));

        QCOMPARE(Database(t / "library.db").value<QString>("SELECT name FROM sqlite_schema"), "song");
    }

    void restoreOfAnotherLibraryMixesNothingAndCanBeUndone()
    {
        TestLibrary t;
        const Path folder = filled(t);
        const ThumbnailsByName ours = thumbnailsOf(folder);
        TestLibrary other;
        other.add("other.jpg", 9);
        other.index();
        const Path file = backedUp(other.library.folder(), t.temp / "other.tinct");
        saveSearch(t.library, "Only in the log", {.colors = {parseColor("red")}});
        static_cast<void>(t.searchFor(1));

        const RestoreReport report = restoreLibrary(folder, file);

        QVERIFY(errorOf([&] { static_cast<void>(t.searchFor(1)); }).contains("was restored"));
        QVERIFY(errorOf([&] { categories::create(t.library, "Late"); }).contains("was restored"));
        QVERIFY(thumbnailsOf(folder) == thumbnailsOf(other.library.folder()));
        Library restored(folder);
        const Query query{.like = {exampleFromFile(restored, other / "other.jpg")}};
        QCOMPARE(summary(search(restored, query)), summary(search(other.library, query)));

        restoreLibrary(folder, report.replacedLibrary);

        QCOMPARE(contentsOf(folder), "4 photos, Trips 1");
        QVERIFY(thumbnailsOf(folder) == ours);
        Library back(folder);
        QCOMPARE(savedSearchNames(back), QStringList{"Only in the log"});
    }

    void copyOfTheCatalogAloneTakesOnlyThumbnailsThatAreProvenItsOwn_data()
    {
        QTest::addColumn<bool>("hasChecksums");
        QTest::addColumn<bool>("isCatalogLost");
        QTest::newRow("by checksum") << true << true;
        QTest::newRow("by hash") << false << false;
        QTest::newRow("by colors") << false << true;
    }

    void copyOfTheCatalogAloneTakesOnlyThumbnailsThatAreProvenItsOwn()
    {
        QFETCH(bool, hasChecksums);
        QFETCH(bool, isCatalogLost);
        const TestLibrary t;
        const Path folder = t.library.folder();
        const auto indexInTurn = [&](std::initializer_list<std::uint32_t> seeds) {
            fs::remove_all(folder);
            fs::remove_all(t.photos);
            for (const std::uint32_t seed : seeds) {
                t.add(std::to_string(seed) + ".jpg", seed);
                Library(folder).index(std::array{t.photos}, {});
            }
        };
        indexInTurn({1, 2});
        const ThumbnailsByName expected{*thumbnailsOf(folder).begin()};
        fs::copy(folder / "library.db", t.temp / "copy.db");
        if (!hasChecksums) {
            Database(t.temp / "copy.db").run("DELETE FROM content_checksum");
        }
        indexInTurn({1, 3}); // The second id now stands for another photo.
        if (isCatalogLost) {
            fs::remove(folder / "library.db");
        }

        QCOMPARE(restoreLibrary(folder, t.temp / "copy.db").missingThumbnails, 1);

        QVERIFY(thumbnailsOf(folder) == expected);
    }

    void automaticBackupUndoesADeletionAndKeepsThePhotos()
    {
        TestLibrary t;
        const Path folder = filled(t);
        const ThumbnailsByName thumbnails = thumbnailsOf(folder);
        t.library.exclude(t.add("private/9.jpg", 9).parent_path());
        finishUsing(t.library);
        const Path good = storedBackups(folder).front().file;
        fs::rename(t.photos, t.temp / "moved");
        t.library.relocate(t.photos, t.temp / "moved");
        categories::remove(t.library, categories::named(t.library, "Trips").id);
        for (int i = 0; i < 10; ++i) {
            saveSearch(t.library, QString::number(i), {.colors = {parseColor("red")}});
            finishUsing(t.library);
        }
        QVERIFY(storedBackups(folder).size() <= 6);

        restoreLibrary(folder, good);

        QCOMPARE(contentsOf(folder), "4 photos, Trips 1");
        QVERIFY(thumbnailsOf(folder) == thumbnails);
        Library restored(folder);
        QCOMPARE(restored.status().folders.size(), 1);
        QCOMPARE(restored.status().excluded, std::vector{t.temp / "moved/private"});
    }

    void automaticBackupReplacesADamagedCatalogWhichIsKept()
    {
        const TestLibrary t;
        const Path folder = filled(t);
        overwrite(folder / "library.db", 0, Bytes(8192));
        const ContentHash damaged = hashOf(mapFile(folder / "library.db").view());

        const RestoreReport report = restoreLibrary(folder, storedBackups(folder).front().file);
        Library(folder).rescan({}, {});

        QCOMPARE(contentsOf(folder), "4 photos, Trips 1");
        QVERIFY(hashOf(mapFile(report.replacedLibrary / "library.db").view()) == damaged);
        QVERIFY(storedBackups(folder).front().isDamaged);
    }

    void olderFormatsAreRestored()
    {
        for (int version = 1; version < catalog::latestVersion(); ++version) {
            const TempFolder temp;
            {
                Database older(temp / "library.db");
                prepareSchemaAsOf(version, older);
                older.run("INSERT INTO user_category (name) VALUES ('Old')");
            }
            restoreLibrary(temp / "from the catalog", temp / "library.db");
            QCOMPARE(contentsOf(temp / "from the catalog"), "0 photos, Old 0");

            QCOMPARE(contentsOf(temp.path()), "0 photos, Old 0");
            restoreLibrary(temp / "from the upgrade", storedBackups(temp.path()).front().file);
            QCOMPARE(contentsOf(temp / "from the upgrade"), "0 photos, Old 0");
        }
    }

    void unchangedEntriesAreBackedUpOnce()
    {
        TestLibrary t;
        const Path folder = filled(t);

        backUpEntries(t.library.storage());

        QCOMPARE(storedBackups(folder).size(), 1);
    }

    void rotationKeepsFewBackupsAndAlwaysTheLastGoodOne()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 100; ++round) {
            std::vector<BackupSummary> backups;
            QDate day(2024, 1, 1);
            const auto add = [&](std::int64_t decisions) {
                day = day.addDays(random() % 2);
                backups.push_back({day, {{"user_decision", decisions}, {"user_search", day.toJulianDay()}}});
                std::vector<BackupSummary> kept;
                for (const std::size_t i : backupsToKeep(backups)) {
                    kept.push_back(backups[i]);
                }
                backups = kept;
            };
            for (int i = 0; i < 20; ++i) {
                add(100 + static_cast<std::int64_t>(random() % 1000));
            }
            const catalog::RowCounts lastGood = backups.back().rows;
            for (int i = 0; i < 50; ++i) {
                add(i);
            }

            QVERIFY(backups.size() <= 8);
            QVERIFY(std::ranges::count(backups, lastGood, &BackupSummary::rows) > 0);
        }
    }

    void idleLibraryIsCheckpointedAndBackedUp()
    {
        TestLibrary t;
        const Housekeeper housekeeper(t.library);

        categories::create(t.library, "Trips");

        QTRY_COMPARE_WITH_TIMEOUT(fs::file_size(t.library.folder() / "library.db-wal"), 0, 60'000);
        QCOMPARE(storedBackups(t.library.folder()).front().categories, 1);
        QVERIFY(!housekeeper.isLibraryReplaced());
        restoreLibrary(t.library.folder(), storedBackups(t.library.folder()).front().file);
        QTRY_VERIFY_WITH_TIMEOUT(housekeeper.isLibraryReplaced(), 60'000);
    }
};

QTEST_GUILESS_MAIN(BackupTest)
#include "BackupTest.moc"
