#include "core/catalog/FileRecords.h"
#include "core/catalog/Storage.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>

#include <random>
#include <set>

using namespace tinct;
using test::summary;
using test::TestLibrary;
namespace fs = std::filesystem;

class MissingPhotosTest : public QObject {
    Q_OBJECT

    static QString index(TestLibrary& t) { return summary(t.index(IndexDepth::ColorOnly)); }

    static void addRange(const TestLibrary& t, const Path& folder, int first, int count)
    {
        for (int seed = first; seed < first + count; ++seed) {
            t.add(folder / (std::to_string(seed) + ".jpg"), seed);
        }
    }

    static void removeRange(const TestLibrary& t, const Path& folder, int first, int count)
    {
        for (int seed = first; seed < first + count; ++seed) {
            fs::remove(t / folder / (std::to_string(seed) + ".jpg"));
        }
    }

    /// Leaves another directory in its place, as a bare mount point is.
    static void unmount(const TestLibrary& t, const Path& place)
    {
        fs::rename(place, t.temp / "away");
        t.temp.write(place / "NOT_MOUNTED", {});
    }

    static void mountAgain(const TestLibrary& t, const Path& place)
    {
        fs::remove_all(place);
        fs::rename(t.temp / "away", place);
    }

    static void letDaysPass(TestLibrary& t, int days)
    {
        t.library.storage().write()->run("UPDATE disappearance SET kept_until = kept_until - ? * 86400000", days);
    }

private slots:
    void absentDiskIsKeptWhateverItsMountPointHolds_data()
    {
        QTest::addColumn<QString>("mountPoint");
        QTest::addColumn<QString>("entry");
        for (const QString mountPoint : {"photos", "photos/disk"}) {
            for (const QString entry : {"NOT_MOUNTED", "empty/", "deep/", "disk/deep/", "stray.jpg"}) {
                QTest::newRow(qPrintable(mountPoint + " with " + entry)) << mountPoint << entry;
            }
        }
    }

    void absentDiskIsKeptWhateverItsMountPointHolds()
    {
        QFETCH(QString, mountPoint);
        QFETCH(QString, entry);
        TestLibrary t;
        t.addMany("disk/deep", 2);
        index(t);
        const Path place = t.temp / toPath(mountPoint);
        const bool isStray = entry.endsWith(".jpg");

        fs::rename(place, t.temp / "away");
        fs::create_directories((place / toPath(entry)).parent_path());
        if (!entry.endsWith('/')) {
            isStray ? t.add(place / toPath(entry), 9) : t.temp.write(place / toPath(entry), {});
        }
        QCOMPARE(index(t), isStray ? "added 1, decoded 1" : "");
        const std::int64_t revision = t.library.revision();
        QVERIFY(!t.index(IndexDepth::ColorOnly).unwatchable.empty());

        QCOMPARE(t.library.revision(), revision);
        const LibraryStatus status = t.library.status();
        QCOMPARE(status.offline, 2);
        QCOMPARE(status.folders.front().online, place != t.photos);
        QCOMPARE(status.missing.at(0).folder, place);
        const Photo photo = t.searchFor(1, 1).front().photo;
        QVERIFY(photo.path == t / "disk/deep/1.jpg" && !photo.online && !t.library.thumbnail(photo.content).isNull());

        mountAgain(t, place);
        QCOMPARE(index(t), isStray ? "removed 1, unchanged 2" : "unchanged 2");
        QCOMPARE(t.library.status().offline, 0);
        QVERIFY(t.library.folders().front().online && t.library.missingPhotos().empty());
    }

    void onlyMostOfAFolderOrOfALargeSubfolderIsKept_data()
    {
        QTest::addColumn<int>("elsewhere");
        QTest::addColumn<int>("inAlbum");
        QTest::addColumn<int>("deleted");
        QTest::addColumn<bool>("areKept");
        QTest::newRow("all of a few") << 0 << 4 << 4 << false;
        QTest::newRow("most of the folder") << 2 << 7 << 5 << true;
        QTest::newRow("half of the folder") << 5 << 5 << 5 << false;
        QTest::newRow("most of a large subfolder") << 25 << 22 << 20 << true;
        QTest::newRow("a small subfolder") << 20 << 19 << 19 << false;
    }

    void onlyMostOfAFolderOrOfALargeSubfolderIsKept()
    {
        QFETCH(int, elsewhere);
        QFETCH(int, inAlbum);
        QFETCH(int, deleted);
        QFETCH(bool, areKept);
        TestLibrary t;
        addRange(t, "album", 0, inAlbum);
        addRange(t, "other", 100, elsewhere);
        index(t);

        removeRange(t, "album", 0, deleted);

        QCOMPARE(t.index(IndexDepth::ColorOnly).removed, areKept ? 0 : deleted);
        const LibraryStatus status = t.library.status();
        QCOMPARE(status.offline, areKept ? deleted : 0);
        QCOMPARE(status.missing.size(), areKept ? 1U : 0U);
        QVERIFY(!areKept || status.missing.front().folder == t / "album");
        QVERIFY(status.folders.front().online);
    }

    void missingPhotosGoAfterThirtyDaysOrWhenAsked()
    {
        for (const bool asks : {false, true}) {
            TestLibrary t;
            t.addMany("a/b", 6);
            t.add("stays.jpg", 7);
            index(t);
            const ContentId content = t.library.photoAt(t / "a/b/1.jpg").value().content;
            fs::remove_all(t / "a");
            index(t);
            addRange(t, "new", 10, 8); // They are no longer most of the folder, which must not matter.
            letDaysPass(t, 29);
            QCOMPARE(index(t), "added 8, unchanged 1, decoded 8");

            if (asks) {
                QCOMPARE(t.library.removeMissing(t.photos), 6);
            } else {
                letDaysPass(t, 2);
                QCOMPARE(index(t), "removed 6, unchanged 9");
            }

            QCOMPARE(t.library.status().photos, 9);
            QCOMPARE(t.library.directories().size(), 2);
            QVERIFY(t.library.thumbnail(content).isNull());
            QVERIFY(test::errorOf([&] { t.library.removeMissing(t.photos); }).contains("missing photos"));
        }
    }

    void diskThatIsKnownToBeAwayIsWaitedForWithoutEnd()
    {
        TestLibrary t;
        t.addMany("", 3);
        index(t);
        t.library.storage().write()->run("UPDATE directory SET volume = 2");

        unmount(t, t.photos);
        index(t);
        letDaysPass(t, 400);

        QCOMPARE(index(t), "");
        QVERIFY(!t.library.missingPhotos().at(0).keptUntil.isValid());

        fs::remove(t.temp / "away/0.jpg");
        mountAgain(t, t.photos);
        QCOMPARE(index(t), "removed 1, unchanged 2");
        QVERIFY(t.library.missingPhotos().empty());
    }

    void absentBackupIsKeptThoughItsPhotosAreElsewhereToo()
    {
        TestLibrary t;
        t.addMany("backup", 6);
        t.addMany("originals", 6);
        index(t);

        unmount(t, t / "backup");

        QCOMPARE(index(t), "unchanged 6");
        QCOMPARE(t.library.status().offline, 6);
    }

    void swappedCardsWithTheSameNamesAreDecodedOnce()
    {
        TestLibrary t;
        t.addMany("", 3);
        index(t);
        unmount(t, t.photos);
        for (int number = 0; number < 3; ++number) {
            t.add(std::to_string(number) + ".jpg", 10 + number);
        }
        QCOMPARE(index(t), "changed 3, decoded 3");
        QCOMPARE(t.library.missingPhotos().at(0).photos, 3);

        mountAgain(t, t.photos);

        QCOMPARE(index(t), "changed 3");
        QCOMPARE(t.names(t.searchFor(1, 1)), QStringList{"1.jpg"});
    }

    void movedPhotosLeaveNoOfflineTwins()
    {
        TestLibrary t;
        t.addMany("a", 8);
        index(t);

        fs::rename(t / "a", t / "b");
        QCOMPARE(index(t), "moved 8");

        fs::copy(t / "b", t / "c"); // As a move to another disk does, and one photo is deleted besides.
        fs::remove_all(t / "b");
        fs::remove(t / "c/0.jpg");
        QCOMPARE(index(t), "moved 7, removed 1");

        fs::rename(t / "c", t.temp / "aside");
        QCOMPARE(index(t), "");
        fs::copy(t.temp / "aside", t / "d");
        QCOMPARE(index(t), "moved 7");

        unmount(t, t.photos); // For a new disk, on which they have another place.
        fs::copy(t.temp / "aside", t / "e");
        QCOMPARE(index(t), "moved 7");

        QCOMPARE(t.library.status().photos, 7);
        QCOMPARE(t.library.status().offline, 0);
        QCOMPARE(t.library.directories().size(), 2);
        QVERIFY(t.library.missingPhotos().empty());
    }

    void renamedFolderLeavesNoTwinsBehindANewOneOfItsName()
    {
        TestLibrary t;
        t.addMany("inbox", 3);
        index(t);

        fs::rename(t / "inbox", t / "trip");
        fs::create_directory(t / "inbox");
        QCOMPARE(index(t), "moved 3");

        unmount(t, t.photos);
        index(t);
        QCOMPARE(summary(t.library.index(std::array{t.temp / "away"}, {IndexDepth::ColorOnly})), "moved 3");
        QCOMPARE(t.library.status().photos, 3);
    }

    void deletedCopiesAreNotKept()
    {
        TestLibrary t;
        t.addMany("copies/1", 4);
        t.addMany("copies/2", 4);
        t.addMany("originals", 4);
        index(t);

        fs::remove_all(t / "copies");

        QCOMPARE(index(t), "removed 8, unchanged 4");
        QCOMPARE(t.library.status().photos, 4);
    }

    void whatTinctRemovesItselfIsNotMissing()
    {
        TestLibrary t;
        t.addMany("", 8);
        index(t);

        for (const Photo& photo : t.library.photos(t.library.list({}, PhotoOrder::Name, 7))) {
            fs::remove(photo.path);
            t.library.storage().change([&](Database& database) { catalog::removeFile(database, photo.id); });
        }

        QCOMPARE(index(t), "unchanged 1");
        QVERIFY(t.library.missingPhotos().empty());
    }

    void forgettingAFolderRemovesItsMissingPhotos()
    {
        TestLibrary t;
        t.addMany("", 2);
        index(t);
        const ContentId displaced = t.library.photoAt(t / "0.jpg").value().content;
        unmount(t, t.photos);
        t.add("0.jpg", 9);
        index(t);
        QVERIFY(!t.library.thumbnail(displaced).isNull());

        t.library.forget(t.photos);

        QVERIFY(t.library.thumbnail(displaced).isNull() && t.library.missingPhotos().empty());
    }

    void onlinePhotosAreAlwaysThoseOnTheDiskAndAReturnDecodesNothing()
    {
        TestLibrary t;
        std::mt19937 random(5);
        int nextSeed = 0;
        const auto anyFolder = [&] { return t / std::to_string(random() % 3); };
        const auto verifyOnline = [&] {
            std::set<Path> onDisk;
            for (const Path& file : fs::recursive_directory_iterator(t.photos)) {
                if (file.extension() == ".jpg") {
                    onDisk.insert(file);
                }
            }
            std::set<Path> online;
            for (const Photo& photo : t.library.photos(t.library.list({}, PhotoOrder::Name))) {
                if (photo.online) {
                    online.insert(photo.path);
                }
            }
            const LibraryStatus status = t.library.status();
            return online == onDisk && status.photos - status.offline == std::ssize(onDisk);
        };

        for (int step = 0; step < 40; ++step) {
            const Path folder = anyFolder();
            std::error_code ignored;
            switch (fs::exists(folder) ? random() % 5 : 0) {
            case 0: {
                const int count = 1 + static_cast<int>(random() % 7);
                addRange(t, folder, std::exchange(nextSeed, nextSeed + count), count);
                break;
            }
            case 1:
                fs::remove_all(folder);
                break;
            case 2:
                fs::rename(folder, anyFolder() / ("moved" + std::to_string(step)), ignored);
                break;
            default:
                const Path place = random() % 2 == 0 ? folder : t.photos;
                unmount(t, place);
                addRange(t, place, nextSeed++, static_cast<int>(random() % 2));
                index(t);
                QVERIFY(verifyOnline());
                mountAgain(t, place);
                const IndexReport report = t.index(IndexDepth::ColorOnly);
                QCOMPARE(report.decoded + report.added, 0);
            }
            index(t);
            QVERIFY(verifyOnline());
        }
    }
};

QTEST_GUILESS_MAIN(MissingPhotosTest)
#include "MissingPhotosTest.moc"
