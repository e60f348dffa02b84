#include "core/library/cleanup/Policy.h"

#include "core/library/cleanup/Choices.h"
#include "core/library/cleanup/PlaceNames.h"
#include "core/library/cleanup/Undo.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QTest>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

Q_DECLARE_METATYPE(tinct::FolderPurpose)

class PolicyTest : public QObject {
    Q_OBJECT

    OwnTrash m_trash;

    /// Names that end in ".jpg" or ".part" get one photo, and the others a byte.
    static void addTwins(const TestLibrary& t, const QStringList& names)
    {
        const Path photo = t.add(t.temp / "photo.jpg", 1);
        for (const QString& name : names) {
            const Path path = t.temp.write(t / toPath(name), Bytes(1));
            if (name.endsWith(".jpg", Qt::CaseInsensitive) || name.endsWith(".part")) {
                fs::copy_file(photo, path, fs::copy_options::overwrite_existing);
            }
        }
    }

    static QString nameOf(const TestLibrary& t, const Path& path) { return toText(path.lexically_relative(t.photos)); }

    /// Each marked file with its keeper, such as "Downloads/a.jpg > Trip/a.jpg".
    static QString marks(TestLibrary& t)
    {
        QStringList lines;
        for (const Removal& removal : removalsIn(scanned(t, IndexDepth::ColorOnly))) {
            lines << nameOf(t, removal.photo.path) + " > " + nameOf(t, removal.keeper.path);
        }
        lines.sort();
        return lines.join("; ");
    }

    /// Changes the choices about a file as the window does.
    static void choose(TestLibrary& t, const Path& name, const std::function<void(PhotoGroup&, std::size_t)>& change)
    {
        PhotoGroup group = scanned(t, IndexDepth::ColorOnly).at(0);
        const auto pathOf = [](const GroupMember& member) { return member.photo.path; };
        const std::size_t member = std::ranges::find(group.members, t / name, pathOf) - group.members.begin();
        saveChoices(t.library, ReviewKind::Duplicates,
                    changeChoices(group, [&](PhotoGroup& own) { change(own, member); }));
    }

    static CleanupReport trashByHand(TestLibrary& t, const QStringList& names)
    {
        const std::vector<PhotoGroup> groups = scanned(t, IndexDepth::ColorOnly);
        std::vector<Photo> named;
        for (const QString& name : names) {
            named.push_back(t.library.photoAt(t / toPath(name)).value());
        }
        return trashDuplicates(t.library, removalsOf(named, groups));
    }

private slots:
    void namesTellWhatAFolderIsFor_data()
    {
        QTest::addColumn<QStringList>("names");
        QTest::addColumn<FolderPurpose>("purpose");

        QTest::newRow("organized") << QStringList{"2019",        "Geocaches",  "Temple", "Backpacking",
                                                  "Bakery",      "Copenhagen", "Cachet", "101CANON",
                                                  "Signal Hill", "Photocopy",  "Baku"}
                                   << FolderPurpose::Organized;
        QTest::newRow("backup") << QStringList{"Backup 2020",  "photos_backup",   "MyBackups", "Pictures.bak",
                                               "Copy of Trip", "Trip - Copy (2)", "Trip copy", "old",
                                               "Old laptop",   "pics_old",        "daily.0",   "Datensicherung",
                                               "recup_dir.12", "Backups.backupdb"}
                                << FolderPurpose::Backup;
        QTest::newRow("download") << QStringList{"Downloads", "Téléchargements", "WhatsApp Images", "Telegram Desktop"}
                                  << FolderPurpose::Download;
        QTest::newRow("cache") << QStringList{".cache",        "Caches",       "ImageCache",
                                              "cache2",        "tmp",          "Temp",
                                              "thumbnails",    "incomplete",   "album.download",
                                              "album.part",    "CacheStorage", "Recently Deleted",
                                              "files_trashbin"}
                               << FolderPurpose::Cache;
        QTest::newRow("managed") << QStringList{"Photos Library.photoslibrary", "iPhoto Library", "A Previews.lrdata",
                                                "A.photoslibrary copy", "Page_files"}
                                 << FolderPurpose::Managed;
    }

    void namesTellWhatAFolderIsFor()
    {
        QFETCH(QStringList, names);
        QFETCH(FolderPurpose, purpose);

        for (const QString& name : names) {
            QVERIFY2(purposeByName(toPath(name)).purpose == purpose && purposeByName(toPath(name)).isCertain,
                     qPrintable(name));
        }
    }

    void placesDecideWhichTwinsAreMarked_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QStringList& files, const QString& expected) {
            QTest::newRow(name) << files << expected;
        };

        row("one folder", {"IMG_0001 (1).jpg", "IMG_0001.jpg"}, "IMG_0001 (1).jpg > IMG_0001.jpg");
        row("a name that someone gave", {"IMG_0001.jpg", "Ann at eighty.jpg"}, "IMG_0001.jpg > Ann at eighty.jpg");
        row("two albums", {"North/a.jpg", "South/a.jpg"}, "");
        row("an album inside another", {"Trip/a.jpg", "Trip/Best/a.jpg"}, "");
        row("twins in the second album", {"North/a.jpg", "South/a.jpg", "South/a copy.jpg"},
            "South/a copy.jpg > South/a.jpg");
        row("a backup that sorts first", {"backup/home/Pictures/a.jpg", "home/Pictures/a.jpg"},
            "backup/home/Pictures/a.jpg > home/Pictures/a.jpg");
        row("a name that is not UTF-8", {toText("\xE9 backup/a.jpg"), "Trip/a.jpg"},
            toText("\xE9 backup/a.jpg > Trip/a.jpg"));
        row("two albums in one backup", {"Backup/North/a.jpg", "Backup/South/a.jpg"}, "");
        row("downloads in a backup", {"Backup/Downloads/a.jpg", "Backup/Trip/a.jpg"},
            "Backup/Downloads/a.jpg > Backup/Trip/a.jpg");
        row("a folder copied twice", {"Trip (1)/a.jpg", "Trip/a.jpg", "Day (2)/a.jpg"},
            "Trip (1)/a.jpg > Day (2)/a.jpg");
        row("a cache", {"Cache/a.jpg", "Downloads/a.jpg"}, "Cache/a.jpg > Downloads/a.jpg");
        row("a tagged cache", {"A/CACHEDIR.TAG", "A/a.jpg", "B/a.jpg"}, "A/a.jpg > B/a.jpg");
        row("albums that sound spare",
            {"Cache Creek/a.jpg", "Backup singers/a.jpg", "Gifts received/a.jpg", "Old Town/a.jpg", "Trip/a.jpg"}, "");
        row("a snapshot", {"snapshots/2020/a.jpg", "Backup/a.jpg"}, "");
        row("CVS", {"Backup/CVS/Root", "Backup/a.jpg", "Trip/a.jpg"}, "");
        row("two caches", {"Cache/a.jpg", "tmp/a.jpg"}, "");
        row("a partial download", {"A/a.jpg.part", "Downloads/a.jpg"}, "A/a.jpg.part > Downloads/a.jpg");
        row("a Photos library", {"A.photoslibrary/a.jpg", "A.photoslibrary/b.jpg", "Downloads/a.jpg"}, "");
        row("a Lightroom catalog", {"L/Mine.lrcat", "L/2019/a.jpg", "L/2019/b.jpg", "Backup/a.jpg"}, "");
        row("version control", {"Backup/site/.git/HEAD", "Backup/site/img/a.jpg", "Trip/a.jpg"}, "");
        row("a sidecar in one folder", {"a.jpg", "a copy.jpg", "a copy.xmp"}, "a.jpg > a copy.jpg");
        for (const char* companion :
             {"IMG_0001.xmp", "img_0001.JPG.XMP", "IMG_0001_01.jpg.xmp", "IMG_0001.AAE", "IMG_O0001.AAE",
              "IMG_0001.jpg.json", "IMG_0001.jpg.supplemental-metadata.json", "IMG_0001.jpg.suppl.json", "IMG_0001.MOV",
              "IMG_0001.CR2", "IMG_0001.THM", "IMG_0001.jpg.out.pp3", "RAW/IMG_0001.CR2",
              "CaptureOne/Settings153/IMG_0001.jpg.cos"}) {
            row(companion, {"Backup/IMG_0001.jpg", QStringLiteral("Backup/") + companion, "Trip/a.jpg"}, "");
        }
        row("Takeout's edit", {"Backup/a-bearbeitet.jpg", "Backup/a.jpg.json", "Trip/a.jpg"}, "");
        row("a Pixel's clip", {"Backup/a.MP.jpg", "Backup/a.MP", "Trip/a.jpg"}, "");
        row("RAW and JPG folders", {"Backup/JPG/a.jpg", "Backup/RAW/a.NEF", "Trip/a.jpg"}, "");
        row("Takeout's number", {"Backup/a(1).jpg", "Backup/a.jpg(1).json", "Trip/a.jpg"}, "");
        row("Takeout's cut name",
            {"Backup/" + QString(60, 'x') + ".jpg", "Backup/" + QString(46, 'x') + ".json", "Trip/a.jpg"}, "");
        row("another photo's sidecar", {"Backup/a.jpg", "Backup/a.b.xmp", "Trip/a.jpg"}, "Backup/a.jpg > Trip/a.jpg");
    }

    void placesDecideWhichTwinsAreMarked()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, expected);
        TestLibrary t;
        addTwins(t, files);

        QCOMPARE(marks(t), expected);
    }

    void oneOfTwoBackupsStaysWholeWhateverTheFileTimes()
    {
        TestLibrary t;
        for (int seed = 0; seed < 4; ++seed) {
            const std::string name = std::to_string(seed) + "/" + std::to_string(seed) + ".jpg";
            const Path first = t.add("Backup 1/" + name, seed);
            const Path second = t.add("Backup 2/" + name, seed);
            fs::last_write_time(seed % 2 == 0 ? first : second, fs::last_write_time(first) - std::chrono::hours(9));
        }

        QCOMPARE(marks(t).count("> Backup 1/"), 4);
    }

    void libraryBehindALinkIsStillAnotherPrograms()
    {
        TestLibrary t;
        t.add("Trip/a.jpg", 1);
        fs::create_directory_symlink(t.add(t.temp / "A.photoslibrary/originals/a.jpg", 1).parent_path(), t / "Backup");

        QCOMPARE(marks(t), "");
        QVERIFY(errorOf([&] { trashByHand(t, {"Backup/a.jpg"}); }).contains("another program's library"));
        QVERIFY(errorOf([&] { trashByHand(t, {"Trip/a.jpg"}); }).contains("may not last"));
    }

    void keeperOnAnotherDiskNeedsTheUsersWord()
    {
        const auto member = [](std::size_t file, Place place) {
            return GroupMember{
                .photo = {.path = place.directory / "a.jpg"}, .place = std::make_shared<Place>(place), .file = file};
        };
        const Place backup{
            .directory = "/usb/Backup", .disk = 2, .signs = {.backups = 1}, .spareFolder = "/usb/Backup"};
        PhotoGroup group{.members = {member(0, {.directory = "/Trip", .disk = 1}), member(1, backup)}};

        setKeeper(group, 0);
        QCOMPARE(group.members[1].verdict.hold, Hold::OtherDisk);

        setMarked(group, 1, true);
        QCOMPARE(group.members[1].verdict.tier, Tier::ByHand);

        group.members[0] = member(0, {.directory = "/Trip", .disk = 1, .keptFolder = "/Trip"});
        resetMarks(group, true);
        QCOMPARE(group.members[1].verdict.tier, Tier::Identical);
    }

    void rulesChooseASideAndProtectAndFollowTheirFolder()
    {
        TestLibrary t;
        addTwins(t, {"North/a.jpg", "South/x/a.jpg", "South/y/a.jpg", "Downloads/a.jpg"});
        t.index(IndexDepth::ColorOnly);

        addCleanupRule(t.library, {t / "South", CleanupRule::Kind::KeepFrom});
        addCleanupRule(t.library, {t / "Downloads", CleanupRule::Kind::NeverRemove});
        QCOMPARE(marks(t), "North/a.jpg > South/x/a.jpg");

        fs::rename(t / "Downloads", t / "My downloads");
        QCOMPARE(marks(t), "North/a.jpg > South/x/a.jpg");
        QVERIFY(errorOf([&] { trashByHand(t, {"My downloads/a.jpg"}); }).contains("Never remove"));

        QCOMPARE(removeCleanupRules(t.library, t / "My downloads"), 1);
        QCOMPARE(removeCleanupRules(t.library, t / "South"), 1);
        QCOMPARE(marks(t), "My downloads/a.jpg > North/a.jpg");
    }

    void rulesAndMarksFollowARelocationAndLeaveWithTheirFolder()
    {
        TestLibrary t;
        addTwins(t, {"a.jpg", "a copy.jpg", "Keep/a.jpg"});
        choose(t, "a copy.jpg", [](PhotoGroup& group, std::size_t member) { setMarked(group, member, false); });
        addCleanupRule(t.library, {t / "Keep", CleanupRule::Kind::NeverRemove});

        const Path old = std::exchange(t.photos, t.temp / "caf\xE9");
        fs::copy(old, t.photos, fs::copy_options::recursive);
        fs::remove_all(old);
        t.library.relocate(old, t.photos);

        QCOMPARE(cleanupRules(t.library).at(0).folder, t / "Keep");
        QCOMPARE(marks(t), "");

        t.library.forget(t.photos);
        QVERIFY(cleanupRules(t.library).empty());
        QCOMPARE(marks(t), "a copy.jpg > a.jpg");
    }

    void ruleThatComesAfterTheMarksStillProtects()
    {
        TestLibrary t;
        addTwins(t, {"Trip/a.jpg", "Backup/a.jpg", "Downloads/a.jpg"});
        const std::vector<Removal> removals = removalsIn(scanned(t));

        addCleanupRule(t.library, {t / "Backup", CleanupRule::Kind::NeverRemove});
        t.temp.write(t / "Downloads/a.xmp", Bytes(1));

        QCOMPARE(trashDuplicates(t.library, removals).left.size(), 2U);
    }

    void choicesLastAndFollowTheirFile()
    {
        TestLibrary t;
        addTwins(t, {"North/a.jpg", "South/a.jpg", "Downloads/a.jpg"});

        choose(t, "South/a.jpg", setKeeper);
        choose(t, "Downloads/a.jpg", [](PhotoGroup& group, std::size_t member) { setMarked(group, member, false); });
        QCOMPARE(marks(t), "North/a.jpg > South/a.jpg");

        fs::rename(t / "Downloads", t / "Downloads 2019");
        fs::rename(t / "South/a.jpg", t / "South/b.jpg");
        QCOMPARE(marks(t), "North/a.jpg > South/b.jpg");

        choose(t, "North/a.jpg", [](PhotoGroup& group, std::size_t) { resetMarks(group, true); });
        QCOMPARE(marks(t), "Downloads 2019/a.jpg > South/b.jpg; North/a.jpg > South/b.jpg");
    }

    void markByHandLapsesWithItsKeeper()
    {
        TestLibrary t;
        t.temp.save(t / "large.jpg", scene(1, {640, 480}));
        t.temp.save(t / "medium.jpg", scene(1, {480, 360}));
        t.temp.save(t / "small.jpg", scene(1, {320, 240}));
        choose(t, "small.jpg", [](PhotoGroup& group, std::size_t member) { setMarked(group, member, true); });
        QCOMPARE(marks(t), "small.jpg > large.jpg");
        QVERIFY(provenRemovalsIn(scanned(t), true).empty());

        fs::remove(t / "large.jpg");

        QCOMPARE(marks(t), "");
    }

    void sidecarsGoAndReturnWithAPhotoThatIsMarkedByHand()
    {
        TestLibrary t;
        addTwins(t, {"Trip/a.jpg", "Phone/a.jpg", "Phone/a.MOV", "Phone/a.jpg.xmp", "Phone/b.xmp"});

        QCOMPARE(trashByHand(t, {"Phone/a.jpg"}).moved.size(), 3U);
        QVERIFY(!fs::exists(t / "Phone/a.MOV") && fs::exists(t / "Phone/b.xmp"));

        QCOMPARE(undoTrashing(t.library).moved.size(), 3U);
    }

    void sidecarWaitsForItsPhotoWithoutHoldingUpEarlierBatches()
    {
        TestLibrary t;
        addTwins(t, {"Trip/a.jpg", "Trip/b.jpg", "Phone/a.jpg", "Phone/a.xmp"});
        trashByHand(t, {"Trip/b.jpg"});
        trashByHand(t, {"Phone/a.jpg"});
        t.add("Phone/a.jpg", 2);

        const CleanupReport report = undoTrashing(t.library);

        QCOMPARE(report.moved, std::vector{t / "Trip/b.jpg"});
        QCOMPARE(report.left.size(), 2U);
        fs::rename(t / "Phone/a.jpg", t / "Phone/other.jpg");
        QCOMPARE(undoTrashing(t.library).moved.size(), 2U);
    }

    void partnersGoTogetherOrNotAtAll()
    {
        TestLibrary t;
        addTwins(t, {"Trip/a.jpg", "Phone/IMG_0001.jpg", "Phone/IMG_0001.AAE"});
        t.add("Trip/b.jpg", 2);
        t.add("Phone/IMG_E0001.jpg", 2);

        QVERIFY(trashByHand(t, {"Phone/IMG_0001.jpg"}).left.at(0).reason.startsWith("It belongs with IMG_E0001.jpg"));
        QVERIFY(fs::exists(t / "Phone/IMG_0001.AAE"));

        QCOMPARE(trashByHand(t, {"Phone/IMG_0001.jpg", "Phone/IMG_E0001.jpg"}).moved.size(), 3U);
    }

    void confirmationNamesEachFolderAndItsKeepers()
    {
        TestLibrary t;
        addTwins(t, {"Trip/a.jpg", "Trip/a copy.jpg", "Backup/a.jpg", "Backup/b.jpg"});

        QCOMPARE(describeByFolder(removalsIn(scanned(t))).join('\n').remove(toText(t.photos)),
                 "2 files from /Backup\n    2 kept in /Trip\n1 file from /Trip\n    1 kept in the same folder");
    }
};

QTEST_GUILESS_MAIN(PolicyTest)
#include "PolicyTest.moc"
