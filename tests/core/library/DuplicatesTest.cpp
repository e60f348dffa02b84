#include "core/imaging/Pixels.h"
#include "core/library/duplicates/PairComparison.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QPainter>
#include <QRandomGenerator>
#include <QTest>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class DuplicatesTest : public QObject {
    Q_OBJECT

    static QImage painted(QImage image, const std::function<void(QPainter&)>& paint)
    {
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        paint(painter);
        painter.end();
        return image;
    }

    static QImage with(const QImage& image, const QImage& inset, QPoint corner)
    {
        return painted(image, [&](QPainter& painter) { painter.drawImage(corner, inset); });
    }

    static QImage nightSky(std::uint32_t seed)
    {
        return painted(flat(QColor(6, 8, 20), {480, 360}),
                       [random = QRandomGenerator(seed)](QPainter& painter) mutable {
                           painter.setBrush(Qt::white);
                           for (int star = 0; star < 150; ++star) {
                               painter.drawEllipse(QPointF{random.bounded(480.0), random.bounded(360.0)}, 0.9, 0.9);
                           }
                       });
    }

    /// Lines of letters from one alphabet, which is made of strokes so that no font is needed.
    static QImage page(std::uint32_t seed, int lastLetter = 0)
    {
        return painted(flat(Qt::white, {900, 1200}), [&](QPainter& painter) {
            painter.setPen(QPen(Qt::black, 2.5));
            QRandomGenerator text(seed);
            for (int place = 0; place < 50 * 36; ++place) {
                const int letter = text.bounded(24) + (place == 50 * 36 - 1 ? lastLetter : 0);
                const int line = place / 50;
                QRandomGenerator shape(letter);
                QPolygonF strokes(letter % 6 == 5 ? 0 : 4);
                for (QPointF& point : strokes) {
                    point = {50 + place % 50 * 16 + shape.bounded(3) * 5.0, 60 + line * 30 + shape.bounded(3) * 7.0};
                }
                painter.drawPolyline(strokes);
            }
        });
    }

    static void saveShot(const TestLibrary& t, const Path& name, const QImage& image, const ExifFields& exif = {},
                         int quality = 92)
    {
        t.temp.write(t / name, jpegFile(image, {.exif = exifBlock(exif)}, {.quality = quality}));
    }

    static QStringList similarShots(TestLibrary& t) { return summary(similarShotGroups(t.library)); }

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
        t.temp.save(t / "border.jpg", with(flat(Qt::white, {760, 600}), photo, {60, 60}));

        const std::vector<PhotoGroup> groups = scanned(t);

        QCOMPARE(summary(groups).join('\n'),
                 "a.jpg, a copy.jpg identical*, icon.png copy*, small.jpg copy*, border.jpg edit, "
                 "crop.jpg edit, gray.jpg edit, mirrored.jpg edit, turned.jpg edit");
        QCOMPARE(groups[0].reason, "Has the camera's date");
        QCOMPARE(similarShots(t), QStringList());
    }

    void keeperIsTheWholeColorPictureWhateverIsLarger()
    {
        TestLibrary t;
        t.temp.save(t / "z1.jpg", scene(1));
        t.temp.save(t / "border.png", with(flat(Qt::white, {600, 480}), scene(1), {60, 60}));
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
        QCOMPARE(summary(groups).join('\n'), "the real file.jpg, s.jpg identical, the hard link to it.jpg identical");
        QCOMPARE(groups[0].reclaimableBytes(), 0);

        fs::copy_file(real, t / "c.jpg");
        groups = scanned(t);
        QVERIFY(summary(groups)[0].startsWith("the real file.jpg, c.jpg identical*, s.jpg identical,"));
        QCOMPARE(groups[0].reclaimableBytes(), std::int64_t(fs::file_size(real)));
        QCOMPARE(groups[0].reclaimableBytes(1), std::int64_t(fs::file_size(real))); // The three links count once.
    }

    void lookalikesAreNotDuplicates_data()
    {
        QTest::addColumn<QImage>("first");
        QTest::addColumn<QImage>("second");
        const auto shape = [](int corners) {
            return painted(flat(Qt::transparent, {300, 300}), [&](QPainter& painter) {
                painter.setBrush(Qt::black);
                corners == 0 ? painter.drawEllipse(50, 50, 200, 200)
                             : painter.drawRoundedRect(50, 50, 200, 200, 60, 60);
            });
        };
        const auto fog = [](const QColor& top, const QColor& bottom) {
            return painted(flat(top, {480, 360}), [&](QPainter& painter) {
                QLinearGradient gradient(0, 0, 0, 360);
                gradient.setStops({{0, top}, {1, bottom}});
                painter.fillRect(0, 0, 480, 360, gradient);
            });
        };
        const QImage logo = scene(9, {120, 60});
        QTest::newRow("night skies") << nightSky(1) << nightSky(2);
        QTest::newRow("pages") << page(1) << page(2);
        QTest::newRow("pages with one other letter") << page(1) << page(1, 1);
        QTest::newRow("flat colors") << flat(QColor(200, 30, 30)) << flat(QColor(202, 30, 30));
        QTest::newRow("blank pages") << flat(Qt::white, {400, 300}) << flat(Qt::white, {800, 600});
        QTest::newRow("shapes on transparency") << shape(0) << shape(4);
        QTest::newRow("one watermark") << with(scene(1), logo, {340, 280}) << with(scene(2), logo, {340, 280});
        QTest::newRow("one watermark on fog")
            << with(fog(Qt::gray, Qt::white), logo, {340, 280}) << with(fog(Qt::darkBlue, Qt::red), logo, {340, 280});
        QTest::newRow("one watermark on night skies")
            << with(nightSky(1), logo, {340, 280}) << with(nightSky(2), logo, {340, 280});
    }

    void lookalikesAreNotDuplicates()
    {
        QFETCH(QImage, first);
        QFETCH(QImage, second);
        TestLibrary t;
        t.temp.save(t / "1.png", first);
        t.temp.save(t / "2.png", second);

        QCOMPARE(summary(scanned(t)).join('\n'), "");
    }

    void reducedPageWithOneOtherLetterIsNoCopy()
    {
        TestLibrary t;
        t.temp.save(t / "1.png", page(1));
        t.temp.save(t / "2.jpg", resized(page(1, 1), {750, 1000}));

        QVERIFY(!summary(scanned(t)).join('\n').contains("copy"));
    }

    void copiesOfLookalikesAreStillFound()
    {
        TestLibrary t;
        t.temp.save(t / "sky.png", nightSky(1));
        t.temp.save(t / "other sky.png", nightSky(2));
        t.temp.save(t / "sky.jpg", nightSky(1), 60);
        t.temp.save(t / "page.png", page(1));
        t.temp.save(t / "other page.png", page(2));
        t.temp.save(t / "page.jpg", resized(page(1), {450, 600}), 60);
        fs::copy_file(t.temp.save(t / "red.png", flat(Qt::red)), t / "red2.png");

        QStringList groups = summary(scanned(t));
        groups.sort();
        QCOMPARE(groups.join("; ").remove('*'),
                 "page.png, page.jpg copy; red.png, red2.png identical; sky.png, sky.jpg copy");
    }

    void collageDoesNotJoinItsPhotos()
    {
        TestLibrary t;
        t.temp.save(t / "a.jpg", scene(1));
        t.temp.save(t / "b.jpg", scene(2));
        t.temp.save(t / "collage.jpg", with(with(flat(Qt::white, {960, 360}), scene(1), {}), scene(2), {480, 0}));

        QCOMPARE(summary(scanned(t)).join('\n'), "");
    }

    void framesOfABurstAreSimilarShots_data()
    {
        QTest::addColumn<QImage>("second");
        QTest::addColumn<QString>("time");
        QTest::addColumn<QString>("fraction");
        const QImage wide = scene(1, {680, 510});
        const QImage first = wide.copy(20, 15, 640, 480);
        QTest::newRow("by hand") << wide.copy(32, 22, 640, 480) << "05" << "10";
        QTest::newRow("on a tripod, a second later") << with(first, flat(Qt::gray, {2, 2}), {9, 9}) << "06" << "10";
        QTest::newRow("on a tripod, within the second") << with(first, flat(Qt::gray, {2, 2}), {9, 9}) << "05" << "30";
        QTest::newRow("a blink, and no fraction of a second")
            << with(with(first, flat(Qt::black, {4, 3}), {300, 200}), flat(Qt::white, {4, 3}), {304, 200}) << "05"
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

    void animationIsNeverRedundantToItsFirstFrame()
    {
        const auto member = [](const char* format, int version, std::int64_t bytes) {
            return GroupMember{
                {.hash = {0, std::uint64_t(bytes)}, .bytes = bytes, .info = {{9, 9}, format}}, 0, std::size_t(version)};
        };
        const PhotoGroup group{.members = {member("PNG", 0, 500), member("JPEG", 0, 100), member("GIF", 0, 101),
                                           member("TIFF", 0, 102), member("WebP", 0, 900)}};

        QVERIFY(group.isRedundant(1) && !group.isRedundant(2) && !group.isRedundant(3) && !group.isRedundant(4));
    }

    void rawBesideItsJpegIsAPair()
    {
        TestLibrary t;
        const QImage photo = scene(1, {640, 480});
        t.temp.write(t / "a.dng", dngFile(photo, photo));
        t.temp.save(t / "a.jpg", photo);
        t.temp.save(t / "small.jpg", resized(photo, {320, 240}));

        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, small.jpg copy*");
        QCOMPARE(similarShots(t).join('\n'), "a.dng, a.jpg same-scene");
        QCOMPARE(similarShotGroups(t.library)[0].kind, PhotoGroup::Kind::RawPair);
    }

    void colorOnlyLibraryFindsCopies()
    {
        TestLibrary t;
        t.addMany("a", 4);
        t.temp.save(t / "small.jpg", scene(2, {160, 120}));

        QCOMPARE(summary(scanned(t, IndexDepth::ColorOnly)).join('\n'), "2.jpg, small.jpg copy*");
        QVERIFY(!canFindEdits(t.library));
        QCOMPARE(summary(scanned(t)).join('\n'), "2.jpg, small.jpg copy*");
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
        QCOMPARE(summary(scanned(t)).join('\n'), "2.jpg, small.jpg copy*");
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

        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, c.jpg copy*");
        forgetDistinctions(t.library, decision);
        QCOMPARE(summary(scanned(t)).join('\n'), "a.jpg, b.jpg copy*, c.jpg copy*");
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
            with(scene(1), flat(Qt::magenta, {40, 40}), {300, 100}).copy(120, 0, 360, 360).mirrored(true, false));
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

    void libraryThatDoesNotExistHasNoneAndIsNotCreated()
    {
        TestLibrary t;
        scanForDuplicates(t.library);

        QVERIFY(duplicateGroups(t.library).empty() && similarShotGroups(t.library).empty());
        QVERIFY(!fs::exists(t.library.folder()));
    }
};

QTEST_GUILESS_MAIN(DuplicatesTest)
#include "DuplicatesTest.moc"
