#include "core/base/Trash.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/library/Unprivileged.h"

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

        const Path trashed = trashFile(path);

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
                places.insert(trashFile(folder.write(name, Bytes{letter})));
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

        QVERIFY(fs::is_symlink(trashFile(folder / "link")));
        QVERIFY(fs::exists(folder / "real"));
    }

    void withoutATrashTheFileStays()
    {
        const OwnTrash trash;
        trash.makeImpossible();
        const TempFolder folder;
        const Path path = folder.write("a.jpg", Bytes(1));

        QVERIFY_THROWS_EXCEPTION(Error, trashFile(path));
        QVERIFY(fs::exists(path));
    }

    void restoringMakesTheFolderButReplacesNothing()
    {
        const OwnTrash trash;
        const TempFolder folder;
        const Path path = folder.write("trip/a.jpg", Bytes{'a'});
        const Path trashed = trashFile(path);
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
        const Path trashed = trashFile(folder.write("one/a.jpg", Bytes(1)));
        fs::remove_all(trash.path());
        QVERIFY(!isInTrash(trashed, folder / "one/a.jpg"));

        QCOMPARE(trashFile(folder.write("two/a.jpg", Bytes(1))), trashed);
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
        QCOMPARE(trashOfDisk(disk.path()), disk / (".Trash-" + user));

        fs::remove(disk / (".Trash-" + user) / "files");
        fs::create_directory_symlink(disk.path(), disk / (".Trash-" + user) / "files");
        QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(trashOfDisk(disk.path())));
    }

    void sharedTrashThatCannotBeWrittenGivesWayToTheUsersOwn()
    {
        const TempFolder disk;
        fs::create_directory(disk / ".Trash");
        fs::permissions(disk / ".Trash", fs::perms::owner_read | fs::perms::owner_exec | fs::perms::sticky_bit);
        const Unprivileged user;

        QCOMPARE(trashOfDisk(disk.path()), disk / (".Trash-" + std::to_string(::getuid())));
    }

    void trashOfAnotherUserIsRefused()
    {
        const TempFolder disk;
        const Path trash = trashOfDisk(disk.path());
        fs::permissions(trash, fs::perms::all);
        if (::chown(trash.c_str(), ::getuid() + 1, -1) != 0) {
            QSKIP("Only root can give a folder away.");
        }

        QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(trashOfDisk(disk.path())));
    }

    void longNameIsCutBetweenCharacters()
    {
        const OwnTrash trash;
        const TempFolder folder;
        for (const QString start : {"", "a", "ab"}) {
            const QString name =
                toText(trashFile(folder.write(toPath(start + QString(83, u'写') + ".jpg"), Bytes(1))).filename());

            QVERIFY(name.isValidUtf16() && name.startsWith(start + u'写') && name.endsWith(u"写.jpg"));
        }
    }

    void namesThatAreChosenTogetherDiffer()
    {
        const OwnTrash trash;
        const TempFolder folder;
        TrashNames names;

        const QString first = toText(names.choose(folder / "one/a.jpg"));

        QVERIFY(toText(names.choose(folder / "two/A.JPG")).compare(first, Qt::CaseInsensitive) != 0);
    }
};

QTEST_GUILESS_MAIN(TrashTest)
#include "TrashTest.moc"
