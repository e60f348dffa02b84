#include "tests/support/Painting.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QTest>

#include <fstream>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class DuplicateScanTest : public QObject {
    Q_OBJECT

private slots:
    void colorOnlyLibraryFindsCopies()
    {
        TestLibrary t;
        t.addMany("a", 4);
        t.temp.save(t / "small.jpg", scene(2, {160, 120}));

        QCOMPARE(summary(scanned(t, IndexDepth::ColorOnly)).join('\n'), "2.jpg, small.jpg copy");
        QVERIFY(!canFindEdits(t.library));
        QCOMPARE(summary(scanned(t)).join('\n'), "2.jpg, small.jpg copy");
    }

    void scanningInStepsOrAgainGivesTheSameAnswer()
    {
        TestLibrary t;
        t.addMany("a", 4);
        QCOMPARE(scanned(t).size(), 0U);
        t.temp.save(t / "0/mirrored.jpg", scene(1, {240, 180}).mirrored(true, false));
        t.temp.save(t / "0/small.jpg", scene(2, {160, 120}));
        t.index();

        const DuplicateScanReport step = scanForDuplicates(t.library);
        QCOMPARE(step.photos, 2);
        QCOMPARE(step.comparisons, 2);
        QCOMPARE(scanForDuplicates(t.library).photos, 0);

        Library atOnce(t.temp / "other library");
        atOnce.index(std::array{t.photos}, {});
        scanForDuplicates(atOnce);
        QCOMPARE(duplicateGroups(atOnce).size(), 2U);
        QCOMPARE(summary(duplicateGroups(atOnce)), summary(duplicateGroups(t.library)));
    }

    void crowdOfNewCopiesJoinsItsOldOriginal()
    {
        TestLibrary t;
        const QImage photo = scene(1, {160, 120});
        t.temp.save(t / "original.png", photo);
        QCOMPARE(scanned(t).size(), 0U);
        for (int i = 0; i < 24; ++i) {
            std::ofstream(t.temp.save(t / (std::to_string(i) + ".png"), photo), std::ios::app) << i;
        }

        const std::vector<PhotoGroup> groups = scanned(t);

        QCOMPARE(groups.size(), 1U);
        QCOMPARE(groups[0].members.size(), 25U);
    }

    void timeLapseCostsFewComparisonsAndIsNoDuplicate()
    {
        constexpr int frames = 40;
        TestLibrary t;
        const QImage view = scene(1, {240, 180});
        for (int frame = 0; frame < frames; ++frame) {
            t.temp.save(t / (std::to_string(frame) + ".jpg"),
                        pasted(view, flat(QColor(0, 0, 0, frame), view.size()), {}));
        }
        t.index();

        QVERIFY(scanForDuplicates(t.library).comparisons <= 2 * frames);
        QCOMPARE(summary(duplicateGroups(t.library)), QStringList());
    }

    void copyStandsOutFromACrowdThatSharesALogo()
    {
        TestLibrary t;
        const auto stamped = [](int seed) {
            return pasted(scene(seed, {320, 240}), scene(99, {160, 120}), {150, 110});
        };
        for (int seed = 0; seed < 40; ++seed) {
            t.temp.save(t / (std::to_string(seed) + ".jpg"), stamped(seed));
        }
        t.temp.save(t / "saved again.jpg", stamped(30), 88);

        QCOMPARE(summary(scanned(t)).join('\n'), "30.jpg, saved again.jpg copy");
    }

    void screenshotsDoNotHideThePhotoThatOneOfThemShows()
    {
        TestLibrary t;
        const QImage photo = scene(1, {240, 180});
        const QImage window = pasted(flat(Qt::white, {640, 400}), scene(99, {320, 400}), {320, 0});
        for (int version = 0; version < 12; ++version) {
            t.temp.save(t / ("photo" + std::to_string(version) + ".jpg"), photo, 70 + version);
        }
        for (int shot = 0; shot < 12; ++shot) {
            t.temp.save(t / ("shot" + std::to_string(shot) + ".jpg"),
                        pasted(window, scene(1 + shot, photo.size()), {30, 100}));
        }

        const QStringList groups = summary(scanned(t)).filter("photo0.jpg");

        QCOMPARE(groups.size(), 1);
        QVERIFY2(groups[0].contains("shot0.jpg"), qPrintable(groups[0]));
    }

    void cancelledScanLosesNoDuplicate()
    {
        TestLibrary t;
        t.addMany("a", 3);
        t.temp.save(t / "small.jpg", scene(2, {160, 120}));
        t.index();
        std::stop_source stop;
        const auto stopWhenComparing = [&](const Progress& progress) {
            if (progress.activity.startsWith("Comparing")) {
                stop.request_stop();
            }
        };

        QVERIFY_THROWS_EXCEPTION(Cancelled, scanForDuplicates(t.library, {stop.get_token(), stopWhenComparing}));
        QCOMPARE(summary(scanned(t)).join('\n'), "2.jpg, small.jpg copy");
    }

    void libraryThatDoesNotExistHasNoneAndIsNotCreated()
    {
        TestLibrary t;
        scanForDuplicates(t.library);

        QVERIFY(duplicateGroups(t.library).empty() && similarShotGroups(t.library).empty());
        QVERIFY(!fs::exists(t.library.folder()));
    }
};

QTEST_GUILESS_MAIN(DuplicateScanTest)
#include "DuplicateScanTest.moc"
