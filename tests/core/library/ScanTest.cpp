#include "core/base/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"
#include "tests/support/library/Unprivileged.h"

#include <QTest>

#include <sys/stat.h>

#include <fstream>
#include <random>

using namespace tinct;
using test::summary;
using test::TestLibrary;
namespace fs = std::filesystem;

class ScanTest : public QObject {
    Q_OBJECT

    static Bytes contentsOf(const Path& file)
    {
        const SharedBytes bytes = mapFile(file);
        return {bytes.view().begin(), bytes.view().end()};
    }

private slots:
    void secondRunDecodesOnlyWhatChanged()
    {
        TestLibrary t;
        t.addMany("a", 4);
        QCOMPARE(summary(t.index()), "added 4, decoded 4");
        const std::int64_t revision = t.library.revision();
        QCOMPARE(summary(t.index()), "unchanged 4");
        QCOMPARE(t.library.revision(), revision);

        t.add("a/0.jpg", 10);
        t.add("b/new.png", 11);
        fs::remove(t / "a/1.jpg");
        fs::last_write_time(t / "a/2.jpg", fs::file_time_type::clock::now());

        QCOMPARE(summary(t.index()), "added 1, changed 1, removed 1, unchanged 2, decoded 2");
        QCOMPARE(t.names(t.searchFor(10, 1)), QStringList{"a/0.jpg"});
        QCOMPARE(t.searchFor(1).size(), 4);
    }

    void movesAndExactCopiesCostNoDecoding()
    {
        TestLibrary t;
        t.addMany("2024", 3);
        fs::copy(t / "2024/0.jpg", t / "twin.jpg");
        QCOMPARE(summary(t.index()), "added 4, decoded 3");

        fs::rename(t / "2024", t / "Trips");
        QCOMPARE(summary(t.index()), "moved 3, unchanged 1");

        fs::copy(t / "Trips/1.jpg", t / "as if from another disk.jpg");
        fs::remove(t / "Trips/1.jpg");
        QCOMPARE(summary(t.index()), "moved 1, unchanged 3");
        QCOMPARE(t.names(t.searchFor(1, 1)), QStringList{"as if from another disk.jpg"});
    }

    void resultsFollowContentWhenEqualFilesSwapNames()
    {
        TestLibrary t;
        const auto time = fs::last_write_time(t.add("1.bmp", 1));
        fs::last_write_time(t.add("2.bmp", 2), time);
        t.index();

        fs::rename(t / "1.bmp", t / "aside");
        fs::rename(t / "2.bmp", t / "1.bmp");
        fs::rename(t / "aside", t / "2.bmp");
        QCOMPARE(summary(t.index()), "changed 2");
        QCOMPARE(t.names(t.searchFor(1, 1)), QStringList{"2.bmp"});

        fs::last_write_time(t.add("1.bmp", 1), time); // The same, by rewriting them in place.
        fs::last_write_time(t.add("2.bmp", 2), time);
        QCOMPARE(summary(t.index()), "changed 2");
        QCOMPARE(t.names(t.searchFor(1, 1)), QStringList{"1.bmp"});
    }

    void picturesAreKnownByContentAndBadOnesAreListed()
    {
        TestLibrary t;
        fs::rename(t.add("x.jpg", 1), t / "really a jpeg.HEIC");
        fs::rename(t.add("x.png", 2), t / "no extension");
        t.temp.save(t / "one pixel.png", test::flat(Qt::red, {1, 1}));
        t.temp.write(t / "notes.txt", bytesOf(std::string("not a photo")));
        t.temp.write(t / "bad.jpg", bytesOf(std::string("not a photo")));
        t.temp.write(t / "empty.jpg", {});
        fs::resize_file(t.add("cut.jpg", 3), 6000);
        fs::create_symlink("nowhere", t / "dangling.jpg");
        QCOMPARE(::mkfifo((t / "pipe.jpg").c_str(), 0600), 0);

        QCOMPARE(summary(t.index()), "added 4, skipped 3, decoded 4");
        QCOMPARE(summary(t.index()), "unchanged 4, skipped 3");

        const LibraryStatus status = t.library.status();
        QCOMPARE(status.skipped.size(), 3);
        QCOMPARE(status.skipped[0].path, t / "bad.jpg");
        QVERIFY(!status.skipped[0].reason.isEmpty());
        QCOMPARE(status.flagged.size(), 1);
        QCOMPARE(status.flagged[0].path, t / "cut.jpg");

        t.add("bad.jpg", 4);
        QCOMPARE(summary(t.index()), "added 1, unchanged 4, skipped 2, decoded 1");
    }

    void cachesTrashAndTheLibraryItselfAreIgnored()
    {
        TestLibrary t;
        for (const char* name : {"a.jpg", "@eaDir/a.jpg", ".thumbnails/a.png", "._a.jpg", ".Trash-1000/files/a.jpg",
                                 "$RECYCLE.BIN/a.jpg", "#recycle/a.jpg", "library/a.jpg"}) {
            t.add(name, 1);
        }
        Library inside(t / "library");

        QCOMPARE(summary(inside.index(std::array{t.photos}, {})), "added 1, decoded 1");
    }

    void namesMayHoldAnyBytes()
    {
        TestLibrary t;
        const Path odd = t.add("caf\xE9 \xFF/line\nbreak <b>'\"%1_.jpg", 1);
        t.add("caf\xE9 \xFF"
              "0/beside.jpg",
              2);
        t.index();

        QCOMPARE(t.searchFor(1, 1).front().photo.path, odd);
        QCOMPARE(t.library.list({.folder = odd.parent_path()}, PhotoOrder::Name).size(), 1);
        QCOMPARE(t.library.list({.nameContains = "%1_"}, PhotoOrder::Name).size(), 1);
        t.library.exclude(odd.parent_path());
        QCOMPARE(summary(t.index()), "unchanged 1");
    }

    void linksAndOverlappingFoldersShowEachFileOnce()
    {
        TestLibrary t;
        t.addMany("a/b", 2);
        t.add("../outside/far.jpg", 5);
        t.add("../unrelated.jpg", 6);
        fs::create_directory_symlink("../..", t / "a/above");
        fs::create_directory_symlink("a/b", t / "0 shortcut");
        fs::create_directory_symlink("../outside", t / "link");
        fs::create_directory_symlink("../outside", t / "link again");
        fs::create_directory_symlink(".", t.temp / "outside/self");

        QCOMPARE(summary(t.library.index(std::array{t / "a/b", t.photos, t / "a/"}, {})), "added 3, decoded 3");
        QCOMPARE(t.list(), (QStringList{"a/b/0.jpg", "a/b/1.jpg", "link/far.jpg"}));

        t.library.forget(t / "a/b");
        QCOMPARE(summary(t.index()), "unchanged 3");
        t.library.forget(t.photos);
        QCOMPARE(t.list(), (QStringList{"a/b/0.jpg", "a/b/1.jpg"}));
    }

    void folderThatTwoOthersLinkToAppearsOnceWhicheverIsScanned()
    {
        TestLibrary t;
        t.add("../outside/deep/far.jpg", 1);
        const std::array folders{t / "a", t / "b"};
        for (const Path& folder : folders) {
            fs::create_directories(folder);
        }
        fs::create_directory_symlink("../../outside/deep", t / "a/link");
        fs::create_directory_symlink("../../outside", t / "b/link");
        t.library.index(folders, {});

        for (const Path& folder : folders) {
            t.library.rescan({&folder, 1}, {});
            QCOMPARE(t.list(), QStringList{"a/link/far.jpg"});
        }
    }

    void linksToOnePhotoShareItsIdentity()
    {
        TestLibrary t;
        const Path real = t.add("real.jpg", 1);
        fs::create_hard_link(real, t / "hard.jpg");
        fs::create_symlink(real, t / "soft.jpg");
        fs::copy(real, t / "copy.jpg");

        QCOMPARE(summary(t.index()), "added 4, decoded 1");
        const auto identity = [&](const char* name) { return t.library.photoAt(t / name).value().identity; };
        QCOMPARE(identity("hard.jpg"), identity("real.jpg"));
        QCOMPARE(identity("soft.jpg"), identity("real.jpg"));
        QVERIFY(identity("copy.jpg") != identity("real.jpg"));
    }

    void absentFolderIsOfflineAndStaysSearchable_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<bool>("leavesMountPoint");
        QTest::newRow("absent") << "photos" << false;
        QTest::newRow("empty mount point") << "photos" << true;
        QTest::newRow("empty mount point inside") << "photos/disk" << true;
    }

    void absentFolderIsOfflineAndStaysSearchable()
    {
        QFETCH(QString, folder);
        QFETCH(bool, leavesMountPoint);
        TestLibrary t;
        t.addMany("disk/deep", 3);
        t.index();
        const Path place = t.temp / toPath(folder);

        fs::rename(place, t.temp / "away");
        if (leavesMountPoint) {
            fs::create_directory(place);
        }
        for (int run = 0; run < 2; ++run) {
            QCOMPARE(summary(t.index()), "");
        }

        QCOMPARE(t.library.status().offline, 3);
        QCOMPARE(t.library.folders().front().online, place != t.photos);
        const Photo photo = t.searchFor(2, 1).front().photo;
        QVERIFY(!photo.online);
        QCOMPARE(search(t.library, {.like = {exampleFromPhoto(t.library, photo)}}).front().photo.path,
                 t / "disk/deep/2.jpg");

        fs::rename(t.temp / "away", place);
        QCOMPARE(summary(t.index()), "unchanged 3");
        QCOMPARE(t.library.status().offline, 0);
    }

    void emptiedFolderLosesItsPhotos()
    {
        TestLibrary t;
        t.add("only.jpg", 1);
        t.index();

        fs::remove(t / "only.jpg");

        QCOMPARE(summary(t.index()), "removed 1");
        QVERIFY(t.searchFor(1).empty());
    }

    void unreadableFolderIsOfflineAndListed()
    {
        const test::Unprivileged user;
        TestLibrary t;
        t.addMany("locked", 2);
        t.index();

        fs::permissions(t / "locked", fs::perms::owner_read);
        const QString whileLocked = summary(t.index());
        const LibraryStatus status = t.library.status();
        fs::permissions(t / "locked", fs::perms::owner_all);

        QCOMPARE(whileLocked, "");
        QCOMPARE(status.offline, 2);
        QCOMPARE(status.skipped.at(0).path, t / "locked");
        QCOMPARE(summary(t.index()), "unchanged 2");
        QVERIFY(t.library.status().skipped.empty());
    }

    void renamedFolderIsFollowed()
    {
        TestLibrary t;
        t.addMany("a", 2);
        t.index();

        fs::rename(t.photos, t.temp / "Photos");
        QCOMPARE(summary(t.library.rescan({}, {})), "unchanged 2");

        fs::rename(t.temp / "Photos", t.temp / "pictures");
        QCOMPARE(summary(t.library.index(std::array{t.temp / "pictures"}, {})), "unchanged 2");
        QCOMPARE(t.library.folders().size(), 1);
    }

    void relocatedFolderKeepsItsPhotosAndExclusions()
    {
        TestLibrary t;
        t.addMany("a", 2);
        t.add("private/x.jpg", 7);
        t.index();
        t.library.exclude(t / "private");
        fs::copy(t.photos, t.temp / "new disk", fs::copy_options::recursive);
        fs::remove_all(t.photos);
        t.index();

        t.library.relocate(t.photos, t.temp / "new disk");

        QCOMPARE(t.library.status().offline, 0);
        QCOMPARE(summary(t.library.rescan({}, {})), "unchanged 2");
        QCOMPARE(t.searchFor(1, 1).front().photo.path, t.temp / "new disk/a/1.jpg");
        t.library.include(t.temp / "new disk/private");
        QCOMPARE(summary(t.library.rescan({}, {})), "added 1, unchanged 2, decoded 1");
    }

    void renamedExclusionsAndNestedFoldersAreFollowed()
    {
        TestLibrary t;
        t.add("trip/1.jpg", 1);
        t.add("a/private/2.jpg", 2);
        t.library.index(std::array{t.photos, t / "trip"}, {});
        t.library.exclude(t / "a/private");

        fs::rename(t / "trip", t / "journey");
        fs::rename(t / "a", t / "b");
        t.index();

        QCOMPARE(t.list(), QStringList{"journey/1.jpg"});
        QCOMPARE(t.library.status().excluded, std::vector{t / "b/private"});
    }

    void folderThatBecameALinkIsForgottenByItsOwnName()
    {
        TestLibrary t;
        t.add("1.jpg", 1);
        t.index();
        fs::rename(t.photos, t.temp / "disk");
        fs::create_directory_symlink("disk", t.photos);
        t.library.addFolder(t.temp / "disk");
        t.library.rescan({}, {});

        t.library.forget(t.photos);

        QCOMPARE(t.list(), QStringList{"../disk/1.jpg"});
    }

    void senselessFolderChangesAreRefused()
    {
        TestLibrary t;
        t.add("a/1.jpg", 1);
        QVERIFY(test::errorOf([&] { t.library.index(std::array{t / "missing"}, {}); }).contains("missing"));
        QVERIFY(test::errorOf([&] { t.library.forget(t.photos); }).contains("not one of"));
        QVERIFY(!fs::exists(t.library.folder()));
        t.index();

        QVERIFY(test::errorOf([&] { t.library.forget(t / "a"); }).contains("Exclude it"));
        QVERIFY(test::errorOf([&] { t.library.exclude(t.photos); }).contains("Forget it"));
        QVERIFY(test::errorOf([&] { t.library.relocate(t.photos, t / "a/1.jpg"); }).contains("1.jpg"));
        QVERIFY(test::errorOf([&] { t.library.relocate(t.photos, t / "a"); }).contains("None of the photos"));
        QCOMPARE(t.list(), QStringList{"a/1.jpg"});
    }

    void fileBeingCopiedIsIndexedOnceItIsWhole()
    {
        TestLibrary t;
        const Bytes whole = contentsOf(t.add("../source.jpg", 1));
        const auto* bytes = reinterpret_cast<const char*>(whole.data());
        std::ofstream copy(t / "arriving.jpg", std::ios::binary);
        copy.write(bytes, 4000).flush();

        QCOMPARE(summary(t.index()), "skipped 1");

        copy.write(bytes + 4000, std::ssize(whole) - 4000);
        copy.close();
        QCOMPARE(summary(t.index()), "added 1, decoded 1");
        QVERIFY(t.library.status().flagged.empty() && t.library.status().skipped.empty());
    }

    void colorOnlyLibraryGainsFeaturesOnTheNextFullRun()
    {
        TestLibrary t;
        t.addMany("", 3);
        t.index(IndexDepth::ColorOnly);
        QCOMPARE(t.names(t.searchFor(2, 1)), QStringList{"2.jpg"});

        QCOMPARE(summary(t.index()), "unchanged 3, decoded 3");

        QCOMPARE(t.names(t.searchFor(2, 1, SearchMethod::Local)), QStringList{"2.jpg"});
        QCOMPARE(t.searchFor(2).size(), 3);
        QCOMPARE(summary(t.index(IndexDepth::ColorOnly)), "unchanged 3");
    }

    void libraryBuiltInRandomStepsRanksLikeOneBuiltAtOnce()
    {
        TestLibrary t;
        std::mt19937 random(3);
        const auto anyName = [&] {
            return Path(std::to_string(random() % 3)) / (std::to_string(random() % 5) + ".jpg");
        };
        for (int step = 0; step < 60; ++step) {
            std::error_code missing;
            switch (random() % 5) {
            case 0:
                fs::remove(t / anyName());
                break;
            case 1:
                fs::rename(t / anyName(), t / anyName(), missing);
                break;
            default:
                t.add(anyName(), random() % 12);
            }
            if (step % 6 == 0) {
                t.index(step % 12 == 0 ? IndexDepth::ColorOnly : IndexDepth::Full);
            }
        }
        t.index();
        TestLibrary fresh;
        fresh.library.index(std::array{t.photos}, {});

        QVERIFY(t.library.status().photos > 5);
        QCOMPARE(t.library.status().photos, fresh.library.status().photos);
        for (const std::uint32_t seed : {1, 5, 99}) {
            QCOMPARE(summary(t.searchFor(seed)), summary(fresh.searchFor(seed)));
        }
    }
};

QTEST_GUILESS_MAIN(ScanTest)
#include "ScanTest.moc"
