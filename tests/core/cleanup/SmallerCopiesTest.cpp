#include "core/library/cleanup/SmallerCopies.h"

#include "core/imaging/MatView.h"
#include "core/imaging/Pixels.h"
#include "core/library/categories/CategoryExamples.h"
#include "core/library/cleanup/Cleanup.h"
#include "core/library/cleanup/FileDifferences.h"
#include "core/search/Resampling.h"
#include "tests/core/imaging/encoders/Editing.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/Painting.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QBuffer>
#include <QRandomGenerator>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

class SmallerCopiesTest : public QObject {
    Q_OBJECT

    OwnTrash m_trash;

    static constexpr QSize largeSize{800, 600};
    static constexpr QSize smallSize{334, 250}; ///< Not quite the same shape, and no multiple of a JPEG block.

    static Bytes jpeg(const QImage& image, int quality = 75) { return jpegFile(image, {}, {.quality = quality}); }
    static Bytes webpAt(const QImage& image, int quality)
    {
        QBuffer buffer;
        image.save(&buffer, "webp", quality);
        return {buffer.data().begin(), buffer.data().end()};
    }

    static QImage reduced(const QImage& image) { return resized(image, smallSize); }

    static QImage enlarged(const QImage& image, double shift = 0)
    {
        const QImage large(image.size() * 2, image.format());
        const cv::Mat source = matView(image);
        Resampler(source, {}, {0.5, shift}, {0.5, shift})({0, 0, large.width(), large.height()})
            .convertTo(matView(large), CV_8U);
        return large;
    }

    static QImage mapped(QImage image, const std::function<int(int channel, int level)>& map)
    {
        for (uchar* sample = image.bits(); sample != image.constBits() + image.sizeInBytes(); sample += 4) {
            for (int channel = 0; channel < 3; ++channel) {
                sample[channel] = std::clamp(map(channel, sample[channel]), 0, 255);
            }
        }
        return image;
    }

    /// Rows of figures like those of a seven-segment display. `lastFigure` has a bit for each segment of the last one.
    static QImage receipt(unsigned lastFigure)
    {
        const QList<QRect> segments{{0, 0, 7, 1}, {0, 5, 7, 1}, {0, 10, 7, 1}, {0, 0, 1, 6},
                                    {6, 0, 1, 6}, {0, 5, 1, 6}, {6, 5, 1, 6}};
        return painted(flat(Qt::white, largeSize), [&](QPainter& painter) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.rotate(1); // As on a scanner. Rows of equal pixels would pass for an enlargement.
            QRandomGenerator random(1);
            for (int place = 0; place < 600; ++place) {
                const unsigned figure = place == 599 ? lastFigure : random.bounded(128);
                for (int segment = 0; segment < segments.size(); ++segment) {
                    if ((figure >> segment & 1) != 0) {
                        painter.fillRect(segments[segment].translated(40 + place % 30 * 11, 30 + place / 30 * 25),
                                         Qt::black);
                    }
                }
            }
        });
    }

    static QString markedCopies(TestLibrary& t)
    {
        std::vector<PhotoGroup> groups = scanned(t);
        markSmallerCopies(t.library, groups);
        QStringList names;
        for (const Removal& removal : provenRemovalsIn(groups, true)) {
            names << toText(removal.photo.path.lexically_relative(t.photos)) + " > "
                         + toText(removal.keeper.path.filename());
        }
        names.sort();
        return names.join("; ");
    }

private slots:
    void onlyAMereReductionIsProven_data()
    {
        QTest::addColumn<Bytes>("keeper");
        QTest::addColumn<Bytes>("copy");
        QTest::addColumn<QString>("doubt");
        const auto row = [](const char* name, const Bytes& keeper, const Bytes& copy, const QString& doubt) {
            QTest::newRow(name) << keeper << copy << doubt;
        };
        const QImage photo = scene(1, largeSize);
        const Bytes whole = pngFile(photo);
        const QImage small = reduced(photo);

        row("JPEG", whole, jpeg(small), "");
        row("coarse JPEG", whole, jpeg(small, 30), "");
        row("fine JPEG without subsampling", whole, jpegFile(small, {}, {.lumaBlocks = {1, 1}, .quality = 97}), "");
        row("PNG", whole, pngFile(small), "");
        row("of a JPEG", qtFile(photo, "jpg"),
            jpeg(reduced(QImage::fromData(QByteArrayView(qtFile(photo, "jpg"))).convertToFormat(photo.format()))), "");
        row("with the keeper's metadata, stored sideways", pngFile(photo, {.exif = exifBlock({.orientation = 6})}),
            jpegFile(small, {.exif = exifBlock({.orientation = 6})}), "");
        row("the same receipt", pngFile(receipt(127)), jpeg(reduced(receipt(127))), "");

        const QString differs = "It differs";
        row("another total", pngFile(receipt(127)), jpeg(reduced(receipt(127 - 16))), differs);
        row("highlighted", pngFile(receipt(127)),
            jpeg(reduced(painted(receipt(127),
                                 [](QPainter& painter) {
                                     painter.setCompositionMode(QPainter::CompositionMode_Multiply);
                                     painter.fillRect(40, 30, 40, 14, Qt::yellow);
                                 }))),
            differs);
        row("a dot", whole, jpeg(pasted(small, flat(Qt::white, {2, 2}), {332, 248})), differs);
        row("brighter", whole, jpeg(mapped(small, [](int, int level) { return level + 2; })), differs);
        row("warmer", whole, jpeg(mapped(small, [](int channel, int level) { return level + 3 * (1 - channel); })),
            differs);
        row("more contrast", whole, jpeg(mapped(small, [](int, int level) { return level + (level - 128) / 16; })),
            differs);
        row("gray", whole, jpegFile(small, {}, {.model = JpegSettings::Model::Gray}), differs);
        row("shifted", whole, jpeg(reduced(photo.copy(3, 2, 797, 598))), differs);
        row("blurred", whole, jpeg(resized(resized(small, smallSize / 3), smallSize)), differs);

        const QImage original = QImage::fromData(QByteArrayView(jpeg(small))).convertToFormat(photo.format());
        row("enlarged", jpeg(enlarged(original), 95), jpeg(small), "The keeper has no more detail");
        QRandomGenerator grain(1);
        row("enlarged, with grain",
            pngFile(mapped(enlarged(original), [&](int, int level) { return level + grain.bounded(-8, 9); })),
            jpeg(small), "The keeper has no more detail");
        row("enlarged by whole pixels", pngFile(small.scaled(smallSize * 2)), pngFile(small),
            "The keeper has no more detail");
        row("enlarged by some pixels", pngFile(small.scaled(smallSize * 1.5)), pngFile(small),
            "The keeper has no more detail");
        const Bytes webp = webpAt(small, 80);
        const QImage fromWebp = decodePicture(webp, {}).pixels;
        row("WebP", whole, webp, "");
        row("WebP, enlarged with a shift", pngFile(enlarged(fromWebp, -0.25)), webp, "The keeper has no more detail");
        row("fine WebP with grain", whole,
            webpAt(mapped(small, [&](int, int level) { return level + grain.bounded(-9, 10); }), 98), differs);
        row("hardly smaller", whole, jpeg(resized(photo, {760, 570})), "It is not a clearly smaller");
        row("squeezed", whole, jpeg(resized(photo, {334, 240})), "It is not a clearly smaller");

        const QString holdsMore = "It holds what the keeper lacks";
        row("a date", whole, jpegFile(small, {.exif = exifBlock()}), holdsMore);
        row("keywords", whole, withIptc(jpeg(small), {{25, "family"}}), holdsMore);
        row("a rating", whole, withXmp(jpeg(small), "<xmp:Rating>5</xmp:Rating>"), holdsMore);
        row("a text chunk", whole, withPngChunk(pngFile(small), "tEXt", {"prompt\0a cat", 12}), holdsMore);
        row("16 bits", whole, pngFile(small.convertToFormat(QImage::Format_RGBX64)), holdsMore);
        row("a video", whole, withAppended(jpeg(small), bytesOf(std::string_view("....ftypmp42 and so on"))),
            holdsMore);
        row("frames", whole, webpFile({small, small.mirrored()}), holdsMore);
        row("pages", whole, tiffFile(small.size(), samplesOf(small), {.pages = 2}), holdsMore);
        QImage pierced = small.convertToFormat(QImage::Format_RGBA8888);
        pierced.setPixelColor(9, 9, Qt::transparent);
        row("transparency", whole, pngFile(pierced), holdsMore);
    }

    void onlyAMereReductionIsProven()
    {
        QFETCH(Bytes, keeper);
        QFETCH(Bytes, copy);
        QFETCH(QString, doubt);
        TestLibrary t;
        t.temp.write(t / "keeper.png", keeper);
        t.temp.write(t / "copy.png", copy);
        t.index(IndexDepth::ColorOnly);

        const QString found =
            doubtAboutSmallerCopy(t.library, *t.library.photoAt(t / "copy.png"), *t.library.photoAt(t / "keeper.png"));

        QVERIFY2(doubt.isEmpty() ? found.isEmpty() : found.startsWith(doubt), qPrintable(found));
    }

    void eachCopyIsProvenAgainstAFileThatStays()
    {
        TestLibrary t;
        const QImage photo = scene(1, largeSize);
        t.temp.write(t / "Trip/large.png", pngFile(photo));
        t.temp.write(t / "Export/medium.jpg", jpeg(resized(photo, {600, 450})));
        t.temp.write(t / "Export/small.jpg", jpeg(reduced(photo)));
        t.temp.write(t / "Export/small copy.jpg", jpeg(reduced(photo)));
        t.temp.write(t / "Edits/small.jpg", jpeg(reduced(photo), 80));
        t.temp.write(t / "Edits/small.xmp", Bytes(1));

        QCOMPARE(provenRemovalsIn(scanned(t), false).size(), 1U);
        QCOMPARE(markedCopies(t),
                 "Export/medium.jpg > large.png; Export/small copy.jpg > large.png; Export/small.jpg > large.png");
    }

    void copyInAnAlbumStaysIfItsKeeperIsInAWorsePlace()
    {
        for (const Path folder : {"Backup", "Downloads", "Cache", "A.photoslibrary"}) {
            TestLibrary t;
            t.temp.write(t / folder / "large.png", pngFile(scene(1, largeSize)));
            t.temp.write(t / "Trip/small.jpg", jpeg(reduced(scene(1, largeSize))));

            QCOMPARE(markedCopies(t), "");
        }
    }

    void oneOfTwoFoldersStaysWhole()
    {
        TestLibrary t;
        for (const auto& [seed, large, small] : {std::tuple(1, "North", "South"), {2, "South", "North"}}) {
            t.temp.write(t / large / (std::to_string(seed) + ".png"), pngFile(scene(seed, largeSize)));
            t.temp.write(t / small / (std::to_string(seed) + ".jpg"), jpeg(reduced(scene(seed, largeSize))));
        }

        QCOMPARE(markedCopies(t), "South/1.jpg > 1.png");
    }

    void keeperInheritsTheCategoriesOfItsCopy()
    {
        TestLibrary t;
        t.temp.write(t / "large.png", pngFile(scene(1, largeSize)));
        const Path small = t.temp.write(t / "small.jpg", jpeg(reduced(scene(1, largeSize))));
        std::vector<PhotoGroup> groups = scanned(t);
        categories::addFiles(t.library, "Trips", std::array{small}, Decision::Member);
        markSmallerCopies(t.library, groups);

        QCOMPARE(trashDuplicates(t.library, removalsIn(groups)).moved, std::vector{small});

        QCOMPARE(t.list({.category = "Trips"}), QStringList{"large.png"});
    }

    void tableShowsWhatEachFileHasThatTheOtherLacks()
    {
        TestLibrary t;
        t.temp.write(t / "large.jpg", jpeg(scene(1, largeSize)));
        t.temp.write(t / "small.jpg", withIptc(jpeg(scene(1)), {{25, "family"}}));
        t.temp.write(t / "small.xmp", Bytes(1));
        t.index(IndexDepth::ColorOnly);

        QStringList lines;
        for (const auto& [topic, values] :
             fileDifferences(t.library, *t.library.photoAt(t / "large.jpg"), *t.library.photoAt(t / "small.jpg"))) {
            lines << topic + '|' + values[0] + '|' + values[1];
        }

        QCOMPARE(lines.join("; "), "Companions||small.xmp; Keywords||family; More pixels|800 × 600|");
    }
};

QTEST_GUILESS_MAIN(SmallerCopiesTest)
#include "SmallerCopiesTest.moc"
