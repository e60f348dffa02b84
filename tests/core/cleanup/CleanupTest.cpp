#include "core/library/cleanup/Cleanup.h"

#include "core/base/Trash.h"
#include "core/catalog/Storage.h"
#include "core/catalog/TrashedFiles.h"
#include "core/imaging/Pixels.h"
#include "core/library/cleanup/Undo.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"
#include "tests/support/library/OlderSchema.h"

#include <QPainter>
#include <QTest>

#include <fstream>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class CleanupTest : public QObject {
    Q_OBJECT

    OwnTrash m_trash;

    static Removal removal(TestLibrary& t, const Path& name, const Path& keeper)
    {
        return {*t.library.photoAt(t / name), *t.library.photoAt(t / keeper)};
    }

    /// Why the one file was left, having checked that it was.
    static QString refusal(TestLibrary& t, const Removal& removal)
    {
        const CleanupReport report = trashDuplicates(t.library, {&removal, 1});
        return fs::exists(removal.photo.path) && report.moved.empty() ? report.left.at(0).reason : "It was moved.";
    }

    /// "a/a.jpg" and the identical "b/b.jpg".
    static Removal addTwins(TestLibrary& t)
    {
        t.add("a/a.jpg", 1);
        t.add("b/b.jpg", 1);
        t.index();
        return removal(t, "b/b.jpg", "a/a.jpg");
    }

private slots:
    void trashingCanBeUndoneAfterARestart()
    {
        TestLibrary t;
        t.temp.save(t / "a.jpg", scene(1, {1200, 900}));
        t.temp.save(t / "caf\xE9.jpg", resized(scene(1, {1200, 900}), {500, 375}), 40);
        const PhotoGroup group = scanned(t).at(0);

        const CleanupReport report =
            trashDuplicates(t.library, removalsOf(std::array{group.members[1].photo}, {group}));

        QCOMPARE(report.moved, std::vector{t / "caf\xE9.jpg"});
        QVERIFY(fs::exists(m_trash.path() / "files/caf\xE9.jpg"));
        QCOMPARE(t.list(), QStringList{"a.jpg"});
        QVERIFY(scanned(t).empty());

        Library reopened(t.library.folder());
        QCOMPARE(countUndoable(reopened), 1U);
        QCOMPARE(undoTrashing(reopened).moved, report.moved);
        QCOMPARE(countUndoable(reopened), 0U);
        QCOMPARE(summary(scanned(t)), summary({group}));
    }

    void thousandRemovalsAreOneChange()
    {
        TestLibrary t;
        const Path original = t.temp.save(t / "a.png", flat(Qt::red));
        for (int i = 0; i < 1000; ++i) {
            fs::copy_file(original, t / ("copy " + std::to_string(i) + ".png"));
        }
        const std::vector<Removal> removals = removalsIn(scanned(t));
        const std::int64_t revision = t.library.revision();

        QCOMPARE(trashDuplicates(t.library, removals).moved.size(), 1000U);
        QCOMPARE(t.library.revision(), revision + 1);
        QCOMPARE(t.list(), QStringList{"a.png"});
    }

    void fileStaysIfItsKeeperIsAway()
    {
        TestLibrary t;
        const Removal twin = addTwins(t);
        fs::rename(t / "a", t.temp / "unplugged");

        QVERIFY(refusal(t, twin).startsWith("The one to keep is offline or gone"));
    }

    void fileStaysIfEitherHasChangedHoweverQuietly()
    {
        for (const char* name : {"a/a.jpg", "b/b.jpg"}) {
            TestLibrary t;
            const Removal twin = addTwins(t);
            const auto time = fs::last_write_time(t / name);
            fs::resize_file(t.add(name, 2), twin.photo.bytes);
            fs::last_write_time(t / name, time);

            QVERIFY(refusal(t, twin).contains("has changed since it was indexed"));
        }
    }

    void twoFilesCannotVouchForEachOther()
    {
        TestLibrary t;
        const std::array both{addTwins(t), removal(t, "a/a.jpg", "b/b.jpg")};

        QCOMPARE(trashDuplicates(t.library, both).left.size(), 2U);
        QCOMPARE(trashDuplicates(t.library, {&both[0], 1}).moved.size(), 1U);
        QVERIFY(refusal(t, both[1]).startsWith("The one to keep is offline or gone"));
    }

    void realFileIsNeverRemovedFromUnderALink()
    {
        TestLibrary t;
        fs::create_symlink(t.add("real.jpg", 1), t / "link.jpg");
        fs::create_symlink(t / "link.jpg", t / "link to link.jpg");
        fs::create_hard_link(t / "real.jpg", t / "hard.jpg");
        t.add("copy.jpg", 1);
        t.index();

        QVERIFY(refusal(t, removal(t, "real.jpg", "link.jpg")).contains("same file"));
        QVERIFY(refusal(t, removal(t, "real.jpg", "hard.jpg")).contains("same file"));
        QVERIFY(refusal(t, removal(t, "link.jpg", "link to link.jpg")).startsWith("The one to keep is a link"));
        QVERIFY(refusal(t, removal(t, "real.jpg", "copy.jpg")).startsWith("A link leads to it"));

        const std::array all{removal(t, "real.jpg", "copy.jpg"), removal(t, "link to link.jpg", "copy.jpg"),
                             removal(t, "link.jpg", "copy.jpg")};
        QCOMPARE(trashDuplicates(t.library, all).moved.size(), 3U);
    }

    void copyThatDiffersInDetailBecomesAnEdit()
    {
        TestLibrary t;
        QImage photo = scene(1, {2400, 1800});
        QPainter painter(&photo);
        QLinearGradient light(0, 0, 2400, 0); // Or its flat background would make it a page, which is read at once.
        light.setStops({{0, QColor(0, 0, 0, 90)}, {1, QColor(255, 255, 255, 90)}});
        painter.fillRect(photo.rect(), light);
        t.temp.save(t / "a.jpg", photo, 95);
        painter.fillRect(900, 900, 5, 5, Qt::black);
        painter.fillRect(905, 900, 5, 5, Qt::white);
        painter.end();
        t.temp.save(t / "signed.jpg", photo, 70);
        const PhotoGroup group = scanned(t).at(0);
        QCOMPARE(summary({group}).join('\n'), "a.jpg, signed.jpg copy");

        QVERIFY(refusal(t, removalsOf(std::array{group.members[1].photo}, {group}).at(0)).startsWith("Seen in detail"));
        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, signed.jpg edit");
    }

    void withoutATrashItSaysSo()
    {
        const OwnTrash trash;
        trash.makeImpossible();
        TestLibrary t;

        QVERIFY(refusal(t, addTwins(t)).contains("no trash"));
        QCOMPARE(t.list().size(), 2);
    }

    void cancellingKeepsTheBooksOfWhatWasMoved()
    {
        TestLibrary t;
        t.add("c.jpg", 1);
        const std::array removals{addTwins(t), removal(t, "c.jpg", "a/a.jpg")};
        std::stop_source stop;

        trashDuplicates(t.library, removals, {stop.get_token(), [&](const Progress&) { stop.request_stop(); }});

        QCOMPARE(t.list(), (QStringList{"a/a.jpg", "c.jpg"}));
        QCOMPARE(countUndoable(t.library), 1U);
    }

    void undoReplacesNothingAndCanBeTriedAgain()
    {
        TestLibrary t;
        trashDuplicates(t.library, std::array{addTwins(t)});
        t.add("b/b.jpg", 2);

        QVERIFY(undoTrashing(t.library).left.at(0).reason.startsWith("Another file has its name"));
        fs::rename(t / "b/b.jpg", t / "b/new.jpg");
        QCOMPARE(undoTrashing(t.library).moved.size(), 1U);
    }

    void undoAfterEmptyingTheTrashSaysSo()
    {
        TestLibrary t;
        trashDuplicates(t.library, std::array{addTwins(t)});
        fs::remove_all(m_trash.path());

        QVERIFY(undoTrashing(t.library).left.at(0).reason.startsWith("It is no longer in the trash"));
        QCOMPARE(countUndoable(t.library), 0U);
    }

    void undoWaitsForADiskThatIsAway()
    {
        const OwnTrash trash;
        TestLibrary t;
        trashDuplicates(t.library, std::array{addTwins(t)});
        fs::rename(t.photos, t.temp / "unplugged");
        fs::rename(trash.path(), t.temp / "unplugged trash");

        QVERIFY(undoTrashing(t.library).left.at(0).reason.startsWith("Its folder is offline"));
        QCOMPARE(countUndoable(t.library), 1U);

        fs::rename(t.temp / "unplugged", t.photos);
        fs::rename(t.temp / "unplugged trash", trash.path());
        QCOMPARE(undoTrashing(t.library).moved, std::vector{t / "b/b.jpg"});
    }

    void batchBehindAnEmptyMountPointDoesNotHoldUpTheOneBefore()
    {
        TestLibrary t;
        trashDuplicates(t.library, std::array{addTwins(t)});
        fs::create_directory(t / "disk");
        catalog::addTrashed(*t.library.storage().write(), 2,
                            {t / "disk/.Trash-1000/files/c.jpg", t / "disk/c.jpg", t / "disk/c.jpg"});

        const CleanupReport report = undoTrashing(t.library);

        QCOMPARE(report.moved, std::vector{t / "b/b.jpg"});
        QCOMPARE(report.left.at(0).path, t / "disk/c.jpg");
        QCOMPARE(countUndoable(t.library), 1U);
    }

    void undoWaitsForAMovedFolderAndThenFollowsIt()
    {
        TestLibrary t;
        trashDuplicates(t.library, std::array{addTwins(t)});
        fs::rename(t.photos, t.temp / "caf\xE9");

        QVERIFY(undoTrashing(t.library).moved.empty());
        QVERIFY(!fs::exists(t.photos));

        t.library.relocate(t.photos, t.temp / "caf\xE9");
        fs::create_directory_symlink(t.temp / "caf\xE9", t.photos);
        QCOMPARE(undoTrashing(t.library).moved, std::vector{t.temp / "caf\xE9/b/b.jpg"});
    }

    void undoNeedsNoScanAfterAFolderReturns()
    {
        TestLibrary t;
        trashDuplicates(t.library, std::array{addTwins(t)});
        fs::rename(t.photos, t.temp / "unplugged");
        fs::create_directory(t.photos);
        t.library.rescan({}, {});
        QVERIFY(undoTrashing(t.library).moved.empty());

        fs::rename(t.temp / "unplugged", t.photos);
        QCOMPARE(undoTrashing(t.library).moved, std::vector{t / "b/b.jpg"});
    }

    void undoFindsTheTrashOfADiskThatIsMountedElsewhere()
    {
        TestLibrary t;
        const Path disk = t.temp / "disk";
        const Path kept = t.temp.save(disk / "trips/a.jpg", scene(1, {240, 180}));
        t.library.index(std::array{kept.parent_path()}, {});
        const Path trashed = t.temp.write(disk / ".Trash-1000/files/b.jpg", Bytes(1));
        std::ofstream(t.temp.write(disk / ".Trash-1000/info/b.jpg.trashinfo", {}))
            << "[Trash Info]\nPath=trips/b.jpg\n";
        catalog::addTrashed(*t.library.storage().write(), 1, {trashed, disk / "trips/b.jpg", disk / "trips/b.jpg"});

        fs::rename(disk, t.temp / "disk1");
        t.library.relocate(disk / "trips", t.temp / "disk1/trips");

        QCOMPARE(undoTrashing(t.library).moved, std::vector{t.temp / "disk1/trips/b.jpg"});
    }

    void forgettingAFolderLeavesNoPathOfItOnRecord()
    {
        const OwnTrash trash;
        TestLibrary t;
        t.add("a/c.jpg", 1);
        const std::array removals{addTwins(t), removal(t, "a/c.jpg", "a/a.jpg")};
        t.library.addFolder(t / "a");
        QCOMPARE(trashDuplicates(t.library, removals).moved.size(), 2U);

        t.library.forget(t.photos);

        QCOMPARE(t.library.storage().read()->column<Path>("SELECT original FROM user_trashed"),
                 std::vector{t / "a/c.jpg"});
        QVERIFY(fs::exists(trash.path() / "files/b.jpg"));
    }

    void recordOfAnOlderLibraryCanBeUndone()
    {
        TestLibrary t;
        const Path trashed = trashFile(t.add("a.jpg", 1));
        fs::create_directory(t.library.folder());
        Database old(t.library.folder() / "library.db");
        test::prepareSchemaAsOf(1, old);
        old.run("INSERT INTO user_trashed VALUES (?, ?, 1)", trashed, t / "a.jpg");

        QCOMPARE(undoTrashing(t.library).moved, std::vector{t / "a.jpg"});
    }
};

QTEST_GUILESS_MAIN(CleanupTest)
#include "CleanupTest.moc"
