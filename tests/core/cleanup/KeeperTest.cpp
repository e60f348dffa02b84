#include "core/library/duplicates/Keeper.h"
#include "core/imaging/Inventory.h"
#include "core/imaging/Pixels.h"
#include "core/library/cleanup/Place.h"
#include "tests/core/imaging/encoders/Editing.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QRandomGenerator>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

class KeeperTest : public QObject {
    Q_OBJECT

    /// The one group, as its keeper and then what each other member is.
    static QString described(TestLibrary& t)
    {
        QStringList lines;
        for (const PhotoGroup& group : scanned(t)) {
            lines << toText(group.members[0].photo.path.lexically_relative(t.photos));
            for (std::size_t member = 1; member < group.members.size(); ++member) {
                lines << group.describe(member) + (group.members[member].isMarked() ? "*" : "");
            }
        }
        return lines.join(", ");
    }

private slots:
    void camerasOriginalBeatsALargerFileWithItsMetadata()
    {
        const QImage photo = scene(1, {640, 480});
        const Metadata metadata{.exif = exifBlock({.size = photo.size()})};
        TestLibrary t;
        t.temp.write(t / "z.heic", heifFile(photo, metadata));
        t.temp.write(t / "export.jpg", jpegFile(photo, metadata, {.quality = 100}));

        QCOMPARE(described(t), "z.heic, Copy");
    }

    void camerasOriginalBeatsAnEnlargementButAnExportDoesNot()
    {
        for (const int originality : {Inventory::likelyOriginal, Inventory::likelyOriginal - 1}) {
            const auto place = std::make_shared<Place>();
            PhotoGroup group{
                .members = {
                    {.photo = {.hash = {0, 1}, .info = {{800, 600}}}, .place = place},
                    {.photo = {.hash = {0, 2}, .info = {{400, 300}}}, .place = place, .originality = originality}}};

            suggestKeeper(group);

            QCOMPARE(group.reason, originality == Inventory::likelyOriginal ? "The camera's original" : "Most pixels");
        }
    }

    void sharpestFrameOfABurstIsSuggestedThoughItIsTheSmallestFile()
    {
        TestLibrary t;
        const QImage wide = scene(1, {1000, 750});
        for (int frame = 0; frame < 3; ++frame) {
            QImage shot = wide.copy(8 * frame, 5 * frame, 960, 720);
            if (frame != 1) { // Softer, darker or brighter, and with more grain.
                shot = resized(resized(shot, shot.size() * 0.6), shot.size());
                QRandomGenerator grain(frame);
                std::for_each(shot.bits(), shot.bits() + shot.sizeInBytes(), [&, place = 0](uchar& level) mutable {
                    level =
                        ++place % 4 == 0 ? 255 : std::clamp(level * (9 + frame) / 10 + grain.bounded(-6, 7), 0, 255);
                });
            }
            const ExifFields exif{.captured = "2019:07:14 18:30:0" + std::to_string(frame)};
            t.temp.write(t / (std::to_string(frame) + ".jpg"), jpegFile(shot, {.exif = exifBlock(exif)}));
        }
        t.index();
        QVERIFY(file_size(t / "1.jpg") < std::min(file_size(t / "0.jpg"), file_size(t / "2.jpg")));

        scanForSimilarShots(t.library);

        const PhotoGroup burst = similarShotGroups(t.library).at(0);
        QCOMPARE(burst.members[0].photo.path, t / "1.jpg");
        QCOMPARE(burst.reason, "Sharpest");
    }

    void damagedFileIsGroupedUnderItsWholeTwin_data()
    {
        QTest::addColumn<Bytes>("whole");
        QTest::addColumn<Bytes>("damaged");
        const Bytes jpeg = jpegFile(scene(1, {640, 480}));
        const auto cut = [](Bytes file, int percent) {
            file.resize(file.size() * percent / 100);
            return file;
        };
        Bytes filled = cut(jpeg, 50);
        filled.resize(jpeg.size());

        QTest::newRow("most of it") << jpeg << cut(jpeg, 90);
        QTest::newRow("a sliver") << jpeg << cut(jpeg, 8);
        QTest::newRow("ending in zeros") << jpeg << filled;
        QTest::newRow("a twin that was tagged since") << withIptc(jpeg, {{25, "family"}}) << cut(jpeg, 50);
        QTest::newRow("PNG") << pngFile(scene(1)) << cut(pngFile(scene(1)), 40);
    }

    void damagedFileIsGroupedUnderItsWholeTwin()
    {
        QFETCH(Bytes, whole);
        QFETCH(Bytes, damaged);
        TestLibrary t;
        t.temp.write(t / "Album/a.jpg", damaged);
        t.temp.write(t / "Other/a.jpg", jpegFile(scene(2, {640, 480})));
        QCOMPARE(described(t), "");

        t.temp.write(t / "Backup/a.jpg", whole);

        QCOMPARE(described(t), "Backup/a.jpg, Damaged or cut short");
    }

    void flippedBitIsShownAsDamageAndNeverMarked()
    {
        const Bytes whole = jpegFile(scene(1, {640, 480}));
        QRandomGenerator random(1);
        for (int round = 0; round < 8; ++round) {
            TestLibrary t;
            Bytes rotten = whole;
            rotten[random.bounded(1000, static_cast<int>(whole.size()) - 1000)] ^= 1U << round;
            t.temp.write(t / "Old/rotten.jpg", rotten);
            t.temp.write(t / "Trip/whole.jpg", whole);

            const QString found = described(t);

            QVERIFY2(found == "Trip/whole.jpg, Possible damage" || found == "Trip/whole.jpg, Damaged or cut short",
                     qPrintable(found));
        }
    }

    void fewOtherBytesOfMetadataAreNoDamage()
    {
        TestLibrary t;
        t.temp.write(t / "a.jpg", withXmp(jpegFile(scene(1)), "<xmp:Rating>3</xmp:Rating>"));
        t.temp.write(t / "b.jpg", withXmp(jpegFile(scene(1)), "<xmp:Rating>5</xmp:Rating>"));

        QCOMPARE(described(t), "a.jpg, Copy");
    }
};

QTEST_GUILESS_MAIN(KeeperTest)
#include "KeeperTest.moc"
