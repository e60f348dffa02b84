#include "core/catalog/Storage.h"
#include "core/imaging/Pixels.h"
#include "core/library/duplicates/Distinctions.h"
#include "core/library/duplicates/PairDifference.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Painting.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QTest>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class DuplicatesTest : public QObject {
    Q_OBJECT

    static void saveShot(const TestLibrary& t, const Path& name, const QImage& image, const ExifFields& exif = {})
    {
        t.temp.write(t / name, jpegFile(image, {.exif = exifBlock(exif)}));
    }

private slots:
    void copiesAndEditsAreGroupedUnderTheOriginal()
    {
        TestLibrary t;
        const QImage photo = scene(1, {640, 480});
        t.addMany("others", 1);
        saveShot(t, "a.jpg", photo);
        fs::copy_file(t / "a.jpg", t / "a copy.jpg");
        t.temp.save(t / "small.jpg", resized(photo, {213, 160}), 70);
        t.temp.save(t / "icon.png", resized(photo, {96, 72}));
        t.temp.save(t / "gray.jpg", photo.convertToFormat(QImage::Format_Grayscale8));
        t.temp.save(t / "mirrored.jpg", photo.mirrored(true, false));
        t.temp.save(t / "turned.jpg", photo.transformed(QTransform().rotate(90)));
        t.temp.save(t / "crop.jpg", photo.copy(320, 240, 320, 240));
        t.temp.save(t / "border.jpg", pasted(flat(Qt::white, {760, 600}), photo, {60, 60}));

        const std::vector<PhotoGroup> groups = scanned(t);

        QCOMPARE(summary(groups).join('\n'),
                 "a.jpg, a copy.jpg identical*, icon.png copy, small.jpg copy, border.jpg edit, "
                 "crop.jpg edit, gray.jpg edit, mirrored.jpg edit, turned.jpg edit");
        QCOMPARE(groups[0].reason, "Closest to the camera's original");
        QCOMPARE(similarShots(t), QStringList());
    }

    void keeperIsTheWholeColorPictureWhateverIsLarger()
    {
        TestLibrary t;
        t.temp.save(t / "z1.jpg", scene(1));
        t.temp.save(t / "border.png", pasted(flat(Qt::white, {600, 480}), scene(1), {60, 60}));
        t.temp.save(t / "z2.jpg", scene(2), 60);
        t.temp.save(t / "g.jpg", scene(2).convertToFormat(QImage::Format_Grayscale8), 100);

        QStringList keepers;
        for (const PhotoGroup& group : scanned(t)) {
            keepers << toText(group.members[0].photo.path.filename()) + ": " + group.reason;
        }
        keepers.sort();
        QCOMPARE(keepers, (QStringList{"z1.jpg: Neither cropped nor framed", "z2.jpg: In color"}));
    }

    void linksAreOneFileWithNoSpaceToReclaim()
    {
        TestLibrary t;
        const Path real = t.add("the real file.jpg", 1);
        fs::create_symlink(real, t / "s.jpg");
        fs::create_hard_link(real, t / "the hard link to it.jpg");

        std::vector<PhotoGroup> groups = scanned(t);
        QCOMPARE(summary(groups).join('\n'), "the real file.jpg, the hard link to it.jpg identical, s.jpg identical");
        QCOMPARE(groups[0].reclaimableBytes(), 0);

        fs::copy_file(real, t / "c.jpg");
        groups = scanned(t);
        QVERIFY(
            summary(groups)[0].startsWith("the real file.jpg, the hard link to it.jpg identical, c.jpg identical*,"));
        QCOMPARE(groups[0].reclaimableBytes(), std::int64_t(fs::file_size(real)));
        groups[0].keeper = 2;
        QCOMPARE(groups[0].reclaimableBytes(), std::int64_t(fs::file_size(real))); // The three links count once.
    }

    void framesOfABurstAreSimilarShots_data()
    {
        QTest::addColumn<QImage>("second");
        QTest::addColumn<QString>("time");
        QTest::addColumn<QString>("fraction");
        const QImage wide = scene(1, {680, 510});
        const QImage first = wide.copy(20, 15, 640, 480);
        QTest::newRow("by hand") << wide.copy(32, 22, 640, 480) << "05" << "10";
        QTest::newRow("on a tripod, a second later") << pasted(first, flat(Qt::gray, {2, 2}), {9, 9}) << "06" << "10";
        QTest::newRow("on a tripod, within the second")
            << pasted(first, flat(Qt::gray, {2, 2}), {9, 9}) << "05" << "30";
        QTest::newRow("a blink, and no fraction of a second")
            << pasted(pasted(first, flat(Qt::black, {4, 3}), {300, 200}), flat(Qt::white, {4, 3}), {304, 200}) << "05"
            << "";
    }

    void framesOfABurstAreSimilarShots()
    {
        QFETCH(QImage, second);
        QFETCH(QString, time);
        QFETCH(QString, fraction);
        TestLibrary t;
        saveShot(t, "1.jpg", scene(1, {680, 510}).copy(20, 15, 640, 480), {.subseconds = "10"});
        saveShot(t, "2.jpg", second,
                 {.captured = "2019:07:14 18:30:" + time.toStdString(), .subseconds = fraction.toStdString()});

        QCOMPARE(summary(scanned(t)).join('\n'), "");
        QCOMPARE(similarShots(t).size(), 1);
        QVERIFY(similarShots(t)[0].endsWith(".jpg same-scene"));
    }

    void copyWithACorrectedDateIsFoundButNotRedundant()
    {
        TestLibrary t;
        saveShot(t, "a.jpg", scene(1));
        saveShot(t, "b.jpg", scene(1), {.captured = "2019:07:14 20:30:05"});

        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, b.jpg copy");
    }

    void rawBesideItsJpegIsAPair()
    {
        TestLibrary t;
        const QImage photo = scene(1, {640, 480});
        t.temp.write(t / "a.dng", dngFile(photo, photo));
        t.temp.save(t / "a.jpg", photo);
        t.temp.save(t / "small.jpg", resized(photo, {320, 240}));

        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, small.jpg copy");
        QCOMPARE(similarShots(t).join('\n'), "a.dng, a.jpg same-scene");
        QCOMPARE(similarShotGroups(t.library)[0].kind, PhotoGroup::Kind::RawPair);
    }

    void notDuplicatesIsRememberedThroughMovesAndForgetting()
    {
        TestLibrary t;
        t.add("old/a.jpg", 1);
        t.temp.save(t / "old/b.jpg", scene(1, {200, 150}));
        t.temp.save(t / "old/c.jpg", scene(1, {160, 120}));
        const PhotoGroup group = scanned(t).at(0);

        const DecisionId decision =
            markDistinct(t.library, group.members[1].photo, std::array{group.members[0].photo, group.members[2].photo});
        fs::rename(t / "old", t / "new");
        t.library.forget(t.photos);

        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, c.jpg copy");
        forgetDistinctions(t.library, decision);
        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, b.jpg copy, c.jpg copy");
    }

    void wantedTwinsComeBackOnlyWithAThird()
    {
        TestLibrary t;
        fs::copy_file(t.add("a.jpg", 1), t / "backup.jpg");
        markDistinct(t.library, t.library.photosOf(scanned(t).at(0).members[0].photo.content));
        QCOMPARE(scanned(t).size(), 0U);

        fs::copy_file(t / "a.jpg", t / "third.jpg");
        QCOMPARE(scanned(t).at(0).members.size(), 3U);
        QVERIFY(!summary(scanned(t)).join('\n').contains('*')); // Which two are the wanted ones is not known.
    }

    void differenceShowsOnlyWhatWasChanged()
    {
        TestLibrary t;
        t.temp.save(t / "a.png", scene(1));
        t.temp.save(
            t / "b.png",
            pasted(scene(1), flat(Qt::magenta, {40, 40}), {300, 100}).copy(120, 0, 360, 360).mirrored(true, false));
        t.index();

        const QImage difference =
            differenceBetween(t.library, *t.library.photoAt(t / "a.png"), *t.library.photoAt(t / "b.png"));

        int glowInside = 0;
        int glowOutside = 0;
        for (int y = 0; y < difference.height(); ++y) {
            for (int x = 0; x < difference.width(); ++x) {
                (QRect(298, 98, 44, 44).contains(x, y) ? glowInside : glowOutside) +=
                    qRed(difference.pixel(x, y)) > 200 ? 1 : 0;
            }
        }
        QVERIFY(glowInside > 1000);
        QVERIFY(glowOutside < 50);
    }
};

QTEST_GUILESS_MAIN(DuplicatesTest)
#include "DuplicatesTest.moc"
