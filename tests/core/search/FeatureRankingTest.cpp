#include "tests/core/search/Collection.h"
#include "tests/support/Scenes.h"
#include "tests/support/Warps.h"

#include <QTest>

using namespace tinct;
using test::Collection;
using test::gray;
using test::StoredPhoto;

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

    void localColorSeparatesLookAlikesButNeverHidesOne()
    {
        const QImage photo = test::scene(34);
        const QImage view = test::warped(photo, 15, 0.9, 0.8).pixels;

        const auto ranking = scenesAnd({view.rgbSwapped(), gray(view), view}).search(photo, 1);

        QCOMPARE(ranking[0].content, Collection::idAt(sceneCount + 2));
        QVERIFY(ranking[2].content >= Collection::idAt(sceneCount)
                && ranking[1].content >= Collection::idAt(sceneCount));
        QVERIFY(ranking[0].score - ranking[2].score < (ranking[2].score - ranking[3].score) / 4);
    }

    void smallDetailFindsItsPhoto()
    {
        const Collection collection = scenesAnd({test::scene(35, {1024, 768})});

        const auto ranking = collection.search(test::scene(35, {1024, 768}).copy(400, 300, 128, 96));

        QCOMPARE(ranking[0].content, Collection::idAt(sceneCount));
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
