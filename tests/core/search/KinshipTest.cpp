#include "core/search/Kinship.h"
#include "core/color/Signature.h"
#include "core/imaging/Pixels.h"
#include "core/imaging/Thumbnail.h"
#include "tests/support/Mutations.h"
#include "tests/support/Painting.h"
#include "tests/support/Scenes.h"
#include "tests/support/Warps.h"

#include <QLineF>
#include <QPainter>
#include <QRandomGenerator>
#include <QTest>

using namespace tinct;
using test::pasted;

namespace {

const FeatureModel& model()
{
    return FeatureModel::builtIn();
}

Alignment alignmentOf(const LocalFeatures& query, const LocalFeatures& result)
{
    return align(query, result, matchFeatures(query, result, model()));
}

/// As search and the duplicate finder see a pair: from a query or from stored features, against a thumbnail.
QString relationOf(const QImage& first, const QImage& second, bool isQuery)
{
    const auto signature = [](const QImage& pixels) {
        return searchSignature(samplePixels(pixels), Palette::builtIn());
    };
    const LocalFeatures query = isQuery ? model().extractQuery(first) : model().extract(first);
    const LocalFeatures result = model().extract(second);
    return toText(kinshipBetween({query, [&] { return isQuery ? first : decodeThumbnail(encodeThumbnail(first)); }},
                                 {result, [&] { return decodeThumbnail(encodeThumbnail(second)); }},
                                 alignmentOf(query, result), colorSimilarity(signature(first), signature(second)))
                      .relation);
}

/// Lines of letters at random from one small alphabet. They are drawn, since a test machine may have no fonts.
QImage page(std::uint32_t seed)
{
    QRandomGenerator random(seed);
    QImage image = test::flat(Qt::white, {512, 384});
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen({Qt::black, 2});
    for (int i = 0; i < 32 * 14; ++i) {
        QRandomGenerator letter(random.bounded(10));
        QPolygon strokes;
        while (strokes.size() < 5) {
            strokes << QPoint{letter.bounded(13), letter.bounded(17)};
        }
        painter.drawPolyline(strokes.translated(i % 32 * 16, i / 32 * 27 + 5));
    }
    return image;
}

/// Small marks at random on a plain ground: stars on a night sky, or words on a page.
QImage speckled(std::uint32_t seed, const QColor& ground, const QColor& ink, QSize mark, int count)
{
    QRandomGenerator random(seed);
    QImage image = test::flat(ground, {640, 480});
    QPainter painter(&image);
    for (int i = 0; i < count; ++i) {
        painter.fillRect(QRect({random.bounded(640), random.bounded(40) * 12}, mark), ink);
    }
    return image;
}

} // namespace

class KinshipTest : public QObject {
    Q_OBJECT

private slots:
    void alignmentRecoversAKnownWarp()
    {
        QRandomGenerator random(1);
        for (std::uint32_t seed = 0; seed < 6; ++seed) {
            const bool isMirrored = seed % 2 == 1;
            const QImage pixels = test::scene(seed, {512, 384});
            const test::Warp warp = test::warped(pixels, random.bounded(360.0), 0.7 + random.bounded(0.8),
                                                 (isMirrored ? -1 : 1) * (0.65 + random.bounded(0.35)));
            const LocalFeatures query = model().extractQuery(pixels);
            const LocalFeatures result = model().extract(warp.pixels);

            const Alignment alignment = alignmentOf(query, result);

            const QTransform found = betweenUnitSquares(alignment.transform, query.size, result.size);
            const QTransform truth = betweenUnitSquares(warp.transform, pixels.size(), pixels.size());
            QCOMPARE(alignment.isMirrored, isMirrored);
            QVERIFY(alignment.inliers.size() > 80);
            for (const QPointF point : QPolygonF(QRectF(0.25, 0.25, 0.5, 0.5))) {
                QVERIFY(QLineF(found.map(point), truth.map(point)).length() < 0.003);
            }
        }
    }

    void fitRecoversPerspective()
    {
        const QTransform truth(1.1, 0.1, 0.0005, -0.2, 0.9, -0.0003, 20, 30, 1);
        std::vector<RegionPair> pairs;
        for (int i = 0; i < 100; ++i) {
            const Region from = Region::circle(static_cast<float>(i % 10 * 50), static_cast<float>(i * 4), 3);
            pairs.push_back({from, RegionMap(truth)(from)});
        }

        QVERIFY(QLineF(fitTransform(pairs).map(QPointF(500, 0)), truth.map(QPointF(500, 0))).length() < 0.5);
    }

    void pairGetsItsRelation_data()
    {
        QTest::addColumn<QImage>("first");
        QTest::addColumn<QImage>("second");
        QTest::addColumn<QString>("relation");
        const auto add = [](const char* name, const QImage& first, const QImage& second, const char* relation) {
            QTest::newRow(name) << first << second << relation;
        };
        const QImage wide = test::scene(7, {880, 660});
        const QImage photo = wide.copy(40, 30, 800, 600);
        const QImage subject = test::scene(8, {600, 450}).copy(200, 130, 190, 190);

        add("re-encoded", test::throughJpeg(photo, 50), photo, "copy");
        add("reduced", resized(photo, {240, 180}), photo, "copy");
        add("icon", resized(photo, {64, 48}), photo, "copy");
        add("cropped", photo.copy(400, 300, 400, 300), photo, "edit");
        add("mirrored", photo.mirrored(true, false), photo, "edit");
        add("turned", photo.transformed(QTransform().rotate(90)), photo, "edit");
        add("straightened", test::warped(photo, 4, 1.15).pixels, photo, "edit");
        add("turned in its frame", test::warped(photo, 10).pixels, photo, "edit");
        add("stretched", resized(photo, {700, 600}), photo, "edit");
        add("gray", normalized(photo.convertToFormat(QImage::Format_Grayscale8)), photo, "edit");
        add("framed", pasted(test::flat(Qt::white, {1000, 800}), photo, {100, 100}), photo, "edit");
        add("stickered", pasted(photo, subject, {500, 350}), photo, "edit");
        add("camera moved", wide.copy(60, 40, 800, 600), photo, "same-scene");
        add("subject moved", pasted(photo, subject, {300, 200}), pasted(photo, subject, {330, 204}), "same-scene");
        add("from the side", test::warped(test::warped(photo, 30).pixels, -30, 1.5, 0.75).pixels, photo, "same-scene");
        add("unrelated", test::scene(9), photo, "similar");
        const QImage logo = test::scene(8).copy(160, 150, 180, 60);
        add("same logo", pasted(test::scene(9, {800, 600}), logo, {600, 520}), pasted(photo, logo, {600, 520}),
            "similar");
        add("flat colors", test::flat({90, 90, 200}), test::flat({92, 90, 200}), "similar");
        add("night skies", speckled(1, Qt::black, Qt::white, {2, 2}, 60), speckled(2, Qt::black, Qt::white, {2, 2}, 60),
            "similar");
        add("pages", speckled(1, Qt::white, Qt::black, {14, 6}, 900), speckled(2, Qt::white, Qt::black, {14, 6}, 900),
            "similar");
    }

    void pairGetsItsRelation()
    {
        QFETCH(QImage, first);
        QFETCH(QImage, second);
        QFETCH(QString, relation);

        QCOMPARE(relationOf(first, second, true), relation);
        QCOMPARE(relationOf(second, first, false), relation);
    }

    void cropIsPlacedOnItsOriginal()
    {
        const QImage photo = test::scene(12, {800, 600});
        const QImage crop = photo.copy(200, 60, 400, 450);
        const LocalFeatures query = model().extract(crop);
        const LocalFeatures result = model().extract(photo);

        const Kinship kinship = kinshipBetween({query, [&] { return crop; }}, {result, [&] { return photo; }},
                                               alignmentOf(query, result), 0);

        QVERIFY(QLineF(kinship.placement.map(QPointF(0, 0)), {0.25, 0.1}).length() < 0.002);
        QVERIFY(QLineF(kinship.placement.map(QPointF(1, 1)), {0.75, 0.85}).length() < 0.002);
    }

    void pagesThatShareOnlyTheirLettersAreNotOneScene()
    {
        const LocalFeatures query = model().extractQuery(page(1));

        const Alignment byChance = alignmentOf(query, model().extract(page(2)));

        QVERIFY(byChance.weight > 2.5F); // Enough for a scene, were it not for all the other matches.
        QVERIFY(!showsSameScene(byChance));
        QVERIFY(showsSameScene(alignmentOf(query, model().extract(test::warped(page(1), 8, 0.9).pixels))));
    }

    void withoutPixelsACopyIsOnlyTheSameScene()
    {
        const LocalFeatures features = model().extract(test::scene(10));
        const PictureEvidence evidence{features, [] { return QImage(); }};

        QCOMPARE(kinshipBetween(evidence, evidence, alignmentOf(features, features), 1).relation, Relation::SameScene);
    }

    void damagedFeaturesAreRefusedOrHarmless()
    {
        const QImage pixels = test::scene(11, {24, 18});
        const LocalFeatures whole = model().extract(pixels);
        QVERIFY(alignmentOf(whole, whole).inliers.size() > 10);

        const int refused = test::fuzz(whole.toBytes(), [&](ByteView bytes) {
            const LocalFeatures damaged = LocalFeatures::fromBytes(bytes);
            const Alignment alignment = alignmentOf(damaged, whole);
            QVERIFY(std::isfinite(alignment.weight));
            std::ignore =
                kinshipBetween({damaged, [&] { return pixels; }}, {whole, [&] { return pixels; }}, alignment, 1);
        });

        QVERIFY(refused > 0);
    }
};

QTEST_GUILESS_MAIN(KinshipTest)
#include "KinshipTest.moc"
