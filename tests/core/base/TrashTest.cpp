#include "core/base/Trash.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "tests/support/OwnTrash.h"

#include <QTest>

#include <unistd.h>

#include <set>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class TrashTest : public QObject {
    Q_OBJECT

    static QByteArray contentsOf(const Path& path) { return QByteArrayView(mapFile(path).view()).toByteArray(); }

private slots:
    void fileManagersCanPutAnyNameBack()
    {
        const OwnTrash trash;
        const TempFolder folder;
        const Path path = folder.write("caf\xE9 100%\n.jpg", Bytes{'a'});

        const Path trashed = moveToTrash(path);

        QCOMPARE(trashed, trash.path() / "files" / path.filename());
        QVERIFY(!fs::exists(path));
        const Path info = trash.path() / "info" / (path.filename().native() + ".trashinfo");
        const QByteArrayList lines = contentsOf(info).split('\n');
        QCOMPARE(lines[0], "[Trash Info]");
        QCOMPARE(lines[1], QByteArray("Path=") + folder.path().c_str() + "/caf%E9%20100%25%0A.jpg");
        QVERIFY(QDateTime::fromString(QString::fromLatin1(lines[2]), "'DeletionDate='yyyy-MM-ddTHH:mm:ss").isValid());

        QVERIFY(isInTrash(trashed, path));
        restoreFromTrash(trashed, path);
        QCOMPARE(contentsOf(path), "a");
        QVERIFY(!fs::exists(info));
    }

    void equalAndLongNamesNeverOverwrite()
    {
        const OwnTrash trash;
        const TempFolder folder;
        for (const std::string& name : {std::string("a.jpg"), std::string(251, 'x') + ".jpg"}) {
            std::set<Path> places;
            for (std::uint8_t letter = 'a'; letter < 'e'; ++letter) {
                places.insert(moveToTrash(folder.write(name, Bytes{letter})));
            }
            QByteArrayList all;
            std::ranges::transform(places, std::back_inserter(all), contentsOf);
            std::ranges::sort(all);
            QCOMPARE(all.join(), "abcd");
        }
    }

    void linkGoesAndItsTargetStays()
    {
        const OwnTrash trash;
        const TempFolder folder;
        fs::create_symlink(folder.write("real", Bytes(1)), folder / "link");

        QVERIFY(fs::is_symlink(moveToTrash(folder / "link")));
        QVERIFY(fs::exists(folder / "real"));
    }

    void withoutATrashTheFileStays()
    {
        const OwnTrash trash;
        trash.makeImpossible();
        const TempFolder folder;
        const Path path = folder.write("a.jpg", Bytes(1));

        QVERIFY_THROWS_EXCEPTION(Error, moveToTrash(path));
        QVERIFY(fs::exists(path));
    }

    void restoringMakesTheFolderButReplacesNothing()
    {
        const OwnTrash trash;
        const TempFolder folder;
        const Path path = folder.write("trip/a.jpg", Bytes{'a'});
        const Path trashed = moveToTrash(path);
        folder.write("trip/a.jpg", Bytes{'b'});

        QVERIFY_THROWS_EXCEPTION(Error, restoreFromTrash(trashed, path));
        QCOMPARE(contentsOf(path), "b");

        fs::remove_all(folder / "trip");
        restoreFromTrash(trashed, path);
        QCOMPARE(contentsOf(path), "a");
    }

    void anotherFileUnderTheSameNameIsNotOurs()
    {
        const OwnTrash trash;
        const TempFolder folder;
        const Path trashed = moveToTrash(folder.write("one/a.jpg", Bytes(1)));
        fs::remove_all(trash.path());
        QVERIFY(!isInTrash(trashed, folder / "one/a.jpg"));

        QCOMPARE(moveToTrash(folder.write("two/a.jpg", Bytes(1))), trashed);
        QVERIFY(!isInTrash(trashed, folder / "one/a.jpg"));
    }

    void trashIsOutOfReachOnlyIfItsDiskIsAwayOrFails()
    {
        const TempFolder folder;
        fs::create_symlink(folder / "loop", folder / "loop");

        QVERIFY(canReachTrash(folder / "emptied/Trash"));
        QVERIFY(canReachTrash("/.Trash-1000") && canReachTrash("/.Trash/1000"));
        QVERIFY(!canReachTrash(folder / ".Trash-1000") && !canReachTrash(folder / ".Trash/1000"));
        QVERIFY(!canReachTrash(folder / "loop/Trash"));
    }

    void otherDisksUseTheSharedTrashOnlyIfItIsSticky()
    {
        const TempFolder disk;
        const std::string user = std::to_string(::getuid());
        fs::create_directory(disk / ".Trash");
        QCOMPARE(trashOfDisk(disk.path()), disk / (".Trash-" + user));
        QCOMPARE(fs::status(disk / (".Trash-" + user)).permissions(), fs::perms::owner_all);

        fs::permissions(disk / ".Trash", fs::perms::all | fs::perms::sticky_bit);
        QCOMPARE(trashOfDisk(disk.path()), disk / ".Trash" / user);

        fs::remove_all(disk / ".Trash" / user);
        fs::create_directory_symlink(disk.path(), disk / ".Trash" / user);
        QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(trashOfDisk(disk.path())));
    }
};

QTEST_GUILESS_MAIN(TrashTest)
#include "TrashTest.moc"
