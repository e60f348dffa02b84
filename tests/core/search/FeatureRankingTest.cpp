#include "core/search/FeatureRanking.h"
#include "core/imaging/Pixels.h"
#include "core/imaging/Thumbnail.h"
#include "core/index/ColorSegmentBuilder.h"
#include "tests/support/Scenes.h"
#include "tests/support/Warps.h"

#include <QPainter>
#include <QTest>

using namespace tinct;

namespace {

struct StoredPhoto {
    explicit StoredPhoto(const QImage& pixels)
        : colors(describeColors(pixels, Palette::builtIn()))
        , features(FeatureModel::builtIn().extract(pixels))
        , thumbnail(encodeThumbnail(pixels))
    {
    }

    ColorDescription colors;
    LocalFeatures features;
    Bytes thumbnail;
};

/// A library in memory, whose content ids count its photos from 1.
struct Collection {
    Collection(std::vector<StoredPhoto> all, std::size_t segmentSize)
        : photos(std::move(all))
    {
        for (std::size_t first = 0; first < photos.size(); first += segmentSize) {
            const auto some = std::span(photos).subspan(first, std::min(segmentSize, photos.size() - first));
            std::vector<ColorSegmentBuilder::Key> keys;
            for (std::size_t i = 0; i < some.size(); ++i) {
                keys.emplace_back(idAt(first + i), hashOf(some[i].thumbnail));
                snapshot.live.insert(idAt(first + i));
            }
            const auto colorsOf = [&](ContentId content) { return photos[indexOf(content)].colors; };
            snapshot.colors.push_back(ColorSegmentBuilder(snapshot.palette.size(), keys, colorsOf).build());
            const WordSegmentBuilder words(some.size(), [&](const WordSegmentBuilder::Visitor& visit) {
                for (WordSegment::Slot slot = 0; const StoredPhoto& photo : some) {
                    visit(slot++, photo.features.toBytes());
                }
            });
            snapshot.words.push_back({idAt(first), words.build()});
        }
    }

    static ContentId idAt(std::size_t index) { return static_cast<ContentId>(index + 1); }
    static std::size_t indexOf(ContentId content) { return static_cast<std::size_t>(content) - 1; }

    [[nodiscard]] DescribedExample describe(const QImage& pixels) const
    {
        return {pixels, searchSignature(samplePixels(pixels), snapshot.palette),
                FeatureModel::builtIn().extractQuery(pixels)};
    }

    [[nodiscard]] std::vector<RankedContent> search(const QImage& pixels, float subjectWeight = 0.5F) const
    {
        return search(describe(pixels), subjectWeight, {});
    }

    [[nodiscard]] std::vector<RankedContent> search(const DescribedExample& example, float subjectWeight,
                                                    const Job& job) const
    {
        const StoredContents stored{[&](ContentId id) { return photos.at(indexOf(id)).features; },
                                    [&](ContentId id) { return decodeThumbnail(photos.at(indexOf(id)).thumbnail); }};
        return rankByFeatures({snapshot, snapshot.live, 1000}, example, stored, FeatureModel::builtIn(), subjectWeight,
                              job);
    }

    std::vector<StoredPhoto> photos;
    Snapshot snapshot{.palette = Palette::builtIn()};
};

QImage gray(const QImage& pixels)
{
    return normalized(pixels.convertToFormat(QImage::Format_Grayscale8));
}

} // namespace

class FeatureRankingTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t sceneCount = 10;

    [[nodiscard]] Collection scenesAnd(std::initializer_list<QImage> others) const
    {
        std::vector<StoredPhoto> photos = m_scenes;
        for (const QImage& other : others) {
            photos.emplace_back(other);
        }
        return {photos, 4};
    }

    std::vector<StoredPhoto> m_scenes;

private slots:
    void initTestCase()
    {
        for (std::uint32_t seed = 0; seed < sceneCount; ++seed) {
            m_scenes.emplace_back(test::scene(seed));
        }
    }

    void editedPictureFindsItsOriginalAndNothingElse()
    {
        const Collection collection = scenesAnd({});
        const QImage photo = test::scene(5);
        for (const QImage& query : {photo.mirrored(true, false), gray(photo), photo.copy(240, 180, 240, 180),
                                    photo.transformed(QTransform().rotate(90))}) {
            const auto ranking = collection.search(query);

            QCOMPARE(ranking.size(), sceneCount);
            QCOMPARE(ranking[0].content, Collection::idAt(5));
            QCOMPARE(ranking[0].relation, Relation::Edit);
            QCOMPARE(std::ranges::count(ranking, Relation::Similar, &RankedContent::relation), sceneCount - 1);
            QVERIFY(std::ranges::is_sorted(ranking, ranksBefore) && ranking[0].score < 1 && ranking.back().score >= 0);
        }
    }

    void weightMovesBetweenSameColorsAndSameSubject()
    {
        const Collection collection = scenesAnd({gray(test::scene(20))});
        const QImage query = gray(test::scene(3));

        QCOMPARE(collection.search(query, 0)[0].content, Collection::idAt(sceneCount));
        QCOMPARE(collection.search(query, 0.5F)[0].content, Collection::idAt(3));
        QCOMPARE(collection.search(query, 1)[0].content, Collection::idAt(3));
    }

    void pictureWithoutFeaturesIsRankedByColor()
    {
        const Collection collection = scenesAnd({test::flat(Qt::blue), test::flat(Qt::red)});

        const auto ranking = collection.search(test::flat(Qt::red, {1, 1}), 1);

        QCOMPARE(ranking[0].content, Collection::idAt(sceneCount + 1));
        QCOMPARE(ranking[0].relation, Relation::Similar);
    }

    void viewThatSharesNothingIsFoundThroughOneThatDoes()
    {
        const QImage wide = test::scene(30, {1200, 500});
        Collection collection = scenesAnd({wide.copy(300, 0, 600, 500), wide.copy(600, 0, 600, 500)});
        const QImage query = wide.copy(0, 0, 580, 500);

        const RankedContent linked = collection.search(query).at(1);
        collection.snapshot.live.erase(Collection::idAt(sceneCount));
        const RankedContent alone = collection.search(query).at(0);

        QCOMPARE(linked.content, Collection::idAt(sceneCount + 1));
        QCOMPARE(linked.relation, Relation::Similar);
        QVERIFY(linked.score > alone.score + 0.1F);
    }

    void backgroundOfAPrintNeverOutranksAnEdit()
    {
        const QImage photo = test::scene(32);
        const QImage table = test::scene(33, {720, 540});
        QImage print = table;
        QPainter(&print).drawImage(120, 90, photo);
        const QImage grayCrop =
            photo.copy(0, 0, 240, 180).convertToFormat(QImage::Format_Grayscale8).convertToFormat(photo.format());

        const auto ranking = scenesAnd({print, grayCrop, table}).search(photo);

        QCOMPARE(ranking.at(1).content, Collection::idAt(sceneCount + 1));
        QCOMPARE(ranking.at(2).content, Collection::idAt(sceneCount + 2));
    }

    void regionDoesNotFindWhatOnlySurroundsIt()
    {
        const QImage photo = test::scene(31, {1000, 750});
        const Collection collection = scenesAnd(
            {photo, photo.copy(450, 0, 550, 750), test::warped(photo.copy(0, 100, 400, 500), 30, 0.8, 0.6).pixels});
        DescribedExample example = collection.describe(photo.copy(0, 100, 400, 500));
        const auto asWhole = collection.search(example, 0.5F, {});
        example.isRegion = true;

        const auto ranking = collection.search(example, 0.5F, {});

        QCOMPARE(ranking[0].content, Collection::idAt(sceneCount));
        QCOMPARE(ranking[1].content, Collection::idAt(sceneCount + 2));
        const auto scoreOfRest = [](const std::vector<RankedContent>& results) {
            return std::ranges::find(results, Collection::idAt(sceneCount + 1), &RankedContent::content)->score;
        };
        QVERIFY(scoreOfRest(ranking) < scoreOfRest(asWhole) - 0.1F);
    }

    void sameColorsEndIsTheColorRanking()
    {
        const Collection collection = scenesAnd({});
        const DescribedExample example = collection.describe(test::scene(21));

        const auto expected = rankBySignature({collection.snapshot, collection.snapshot.live, 1000}, example.colors);

        QVERIFY(std::ranges::equal(collection.search(example, 0, {}), expected, {}, &RankedContent::content,
                                   &RankedContent::content));
    }

    void scoresDoNotDependOnOrderSegmentsOrRemovedPhotos()
    {
        const QImage query = test::warped(test::scene(2), 20, 1.3).pixels;
        const auto expected = Collection(m_scenes, sceneCount).search(query);
        std::vector<StoredPhoto> reversed(m_scenes.rbegin(), m_scenes.rend());
        reversed.emplace_back(query);
        Collection other(reversed, 3);
        other.snapshot.live.erase(Collection::idAt(sceneCount));

        const auto ranking = other.search(query);

        QCOMPARE(ranking.size(), expected.size());
        for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
            QCOMPARE(Collection::indexOf(ranking[rank].content),
                     sceneCount - 1 - Collection::indexOf(expected[rank].content));
            QVERIFY(ranking[rank].score == expected[rank].score);
        }
    }

    void longRunOfMatchesIsCheckedToItsEnd()
    {
        const QImage photo = test::scene(40, {40, 30});
        const Collection collection(std::vector(220, StoredPhoto(photo)), 100);

        const auto ranking = collection.search(test::warped(photo, 10, 1.1, 0.9).pixels);

        QCOMPARE(std::ranges::count(ranking, Relation::SameScene, &RankedContent::relation), 220);
    }

    void cancelledSearchStops()
    {
        std::stop_source source;
        source.request_stop();
        const Collection collection = scenesAnd({});
        const DescribedExample example = collection.describe(test::scene(1));

        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = collection.search(example, 0.5F, {source.get_token()}));
    }
};

QTEST_GUILESS_MAIN(FeatureRankingTest)
#include "FeatureRankingTest.moc"
