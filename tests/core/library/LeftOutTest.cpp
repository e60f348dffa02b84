#include "core/base/Files.h"
#include "core/catalog/Storage.h"
#include "core/library/indexing/TrashFolders.h"
#include "core/library/indexing/VisitedDirectories.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/library/OlderSchema.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

using namespace tinct;
using namespace std::string_view_literals;
using test::summary;
using test::TestLibrary;
namespace fs = std::filesystem;

/// What a scan passes over, and what it must not.
class LeftOutTest : public QObject {
    Q_OBJECT

private slots:
    void trashIsNotIndexedHoweverItIsReached()
    {
        const test::OwnTrash home;
        TestLibrary t;
        t.add("Trash/rubbish collection.jpg", 1);
        fs::create_directories(t / "backup/Trash/info");
        int number = 0;
        for (const Path& trash : {home.path() / "files", t.temp / ".Trash-1000/files", t.temp / ".Trash/1000/files",
                                  t.temp / ".Trashes/501", t.temp / "$Recycle.Bin/S-1", t.temp / "#recycle",
                                  t.temp / "other/.local/share/Trash/files", t / "backup/Trash/files"}) {
            const Path photo = t.add(trash / "album/a.jpg", 2);
            const std::string name = std::to_string(++number);
            fs::create_directory_symlink(trash, t / name);
            fs::create_directory_symlink(trash / "album", t / (name + " album"));
            fs::create_symlink(photo, t / (name + ".jpg"));
            fs::create_symlink(trash / "emptied.jpg", t / (name + " emptied.jpg"));

            QVERIFY(isInAnyTrash(t / name / "album/a.jpg") && isInAnyTrash(t / (name + ".jpg")));
            QVERIFY(test::errorOf([&] { t.library.addFolder(t / (name + " album")); }).contains("is a trash"));
        }
        fs::create_directory_symlink(home.path().parent_path(), t / "above the trash");

        QCOMPARE(summary(t.index()), "added 1, decoded 1");
        QCOMPARE(t.list(), QStringList{"Trash/rubbish collection.jpg"});
    }

    void trashIsKnownBehindABindMount()
    {
        const test::OwnTrash home;
        const TrashFolders trashes(MountTable("1 0 8:1 / / rw - ext4 /dev/sda1 rw\n"
                                              "2 1 8:1 "
                                              + home.path().native()
                                              + "/files /my\\040photos/a rw - ext4 x rw\n"
                                                "3 1 8:2 /.Trash-1000/files/album /my\\040photos/b rw - ext4 x rw\n"
                                                "4 1 8:2 "
                                              + home.path().native() + " /my\\040photos/c rw - ext4 x rw\n"));

        QVERIFY(trashes.contain("/my photos/a") && trashes.contain("/my photos/b/1.jpg"));
        QVERIFY(!trashes.contain("/my photos") && !trashes.contain("/my photos/ab")
                && !trashes.contain("/my photos/c"));
    }

    void whatWasIndexedInATrashLeavesTheLibrary()
    {
        const test::OwnTrash home;
        TestLibrary t;
        const Path bin = t.temp / "bin";
        t.addMany(bin / "linked", 6);
        t.add(bin / "added/deep/a.jpg", 7);
        t.add("stays.jpg", 8);
        fs::create_directory_symlink(bin / "linked", t / "link");
        fs::create_symlink(t.add(bin / "b.jpg", 9), t / "b.jpg");
        QCOMPARE(t.library.index(std::array{t.photos, bin / "added"}, {}).added, 9);

        fs::create_directory_symlink(bin, home.path());

        QCOMPARE(summary(t.library.rescan({}, {})), "removed 8, unchanged 1");
        QCOMPARE(t.list(), QStringList{"stays.jpg"});
        QVERIFY(t.library.status().skipped.at(0).reason.contains("trash"));
    }

    void camerasThumbnailIsNeitherIndexedNorSkipped()
    {
        TestLibrary t;
        t.addMany("", 6);
        t.index();
        for (int seed = 0; seed < 6; ++seed) { // As an older version indexed them.
            const std::string name = std::to_string(seed) + (seed == 0 ? ".thm" : ".THM");
            fs::rename(t / (std::to_string(seed) + ".jpg"), t / name);
            t.library.storage().write()->run("UPDATE file SET name = ? WHERE name = ?", name,
                                             std::to_string(seed) + ".jpg");
        }
        t.temp.write(t / "cut.THM", bytesOf("\xFF\xD8\xFF"sv));

        QCOMPARE(summary(t.index()), "removed 6");
        QVERIFY(t.list().empty() && t.library.status().skipped.empty());
    }

    void videosAreCountedPerFolder()
    {
        TestLibrary t;
        fs::rename(t.add("card/x.jpg", 1), t / "card/really a photo.mov");
        t.temp.write(t / "card/a.MP4", Bytes(10));
        t.temp.write(t / "card/FILE0001.CHK", bytesOf("\0\0\0\x14"
                                                      "ftypqt  "sv));
        t.temp.write(t / "card/song.m4a", bytesOf("\0\0\0\x14"
                                                  "ftypM4A "sv));
        t.temp.write(t / "card/program.ts", bytesOf("export {}"sv));
        // Reading this one would take the test minutes. It takes no room, since it is one large hole.
        fs::resize_file(t.temp.write(t / "films/long.mkv", {}), 100'000'000'000);

        QCOMPARE(summary(t.index()), "added 1, decoded 1");
        std::vector<DirectorySummary> counted = t.library.status().withVideos;
        QCOMPARE(counted.size(), 2);
        QVERIFY(counted[0].path == t / "card" && counted[0].videos == 2 && counted[1].videos == 1);

        fs::remove(t / "films/long.mkv");
        t.index();
        QCOMPARE(t.library.status().withVideos.size(), 1);
    }

    void videosOfAnOlderLibraryAreCountedEvenOffline()
    {
        TestLibrary t;
        createPrivateFolder(t.library.folder());
        {
            Database older(t.library.folder() / "library.db");
            test::prepareSchemaAsOf(2, older);
            older.run("INSERT INTO directory (id, path, identity, is_mount, online) VALUES (1, ?, 0, 0, 0)", t.photos);
            for (const QString name : {"a.mp4", "b.m2ts", "c.xmp"}) {
                older.run("INSERT INTO file (directory_id, name, folded_name, sort_name, size, stamp, identity, taken) "
                          "VALUES (1, ?1, ?2, ?2, 1, 1, 0, 0)",
                          toPath(name), name);
            }
        }

        QCOMPARE(t.library.status().withVideos.at(0).videos, 2);
    }

    void subvolumesThatShareAnInodeNumberAreAllEntered()
    {
        using enum VisitedDirectories::Visit;
        const auto subvolume = [](std::int64_t stamp, std::vector<std::string> subdirectories = {}) {
            return DirectoryListing{.device = 1,
                                    .inode = 256,
                                    .isNfs = true,
                                    .files = {{.name = "a", .stamp = stamp}},
                                    .subdirectories = std::move(subdirectories)};
        };
        VisitedDirectories visited;

        QCOMPARE(visited.enter({"0:1", "/pool"}, subvolume(1, {"2023", "2024", "snapshot"})), First);
        QCOMPARE(visited.enter({"0:1", "/pool/2023"}, subvolume(1)), First);
        QCOMPARE(visited.enter({"0:1", "/pool/2024"}, subvolume(3)), First);
        QCOMPARE(visited.enter({"0:1", "/pool/snapshot"}, subvolume(3)), First);
        QCOMPARE(visited.enter({"0:1", "/pool/2024"}, subvolume(5)), Repeated);
    }

    void linksThatAServerFollowsShowEachFileOnceAndEnd()
    {
        using enum VisitedDirectories::Visit;
        const DirectoryListing listing{
            .device = 1, .inode = 7, .files = {{.name = "a", .stamp = 1}}, .subdirectories = {"loop"}};
        VisitedDirectories visited;

        QCOMPARE(visited.enter({"0:1", "/album"}, listing), First);
        QCOMPARE(visited.enter({"0:1", "/album/loop"}, listing), Repeated);
        QCOMPARE(visited.enter({"0:1", "/shortcut"}, listing), SameFiles);
        QCOMPARE(visited.enter({"0:1", "/shortcut/loop"}, listing), Repeated);
    }
};

QTEST_GUILESS_MAIN(LeftOutTest)
#include "LeftOutTest.moc"
