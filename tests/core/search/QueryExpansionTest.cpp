#include "tests/core/search/Collection.h"
#include "tests/support/Scenes.h"
#include "tests/support/Warps.h"

#include <QPainter>
#include <QTest>

using namespace tinct;
using test::Collection;
using test::StoredPhoto;

class QueryExpansionTest : public QObject {
    Q_OBJECT

    /// Some photos, which get the first ids, among unrelated ones.
    [[nodiscard]] Collection amongOthers(std::initializer_list<QImage> pictures) const
    {
        std::vector<StoredPhoto> photos(pictures.begin(), pictures.end());
        photos.insert(photos.end(), m_unrelated.begin(), m_unrelated.end());
        return {photos, 4};
    }

    static RankedContent resultFor(std::size_t index, const std::vector<RankedContent>& ranking)
    {
        return *std::ranges::find(ranking, Collection::idAt(index), &RankedContent::content);
    }

    static std::vector<RankedContent> withoutExpansion(const Collection& collection, DescribedExample example)
    {
        example.wideFeatures.reset();
        return collection.search(example, 0.5F, {});
    }

    static QImage pasted(QImage background, const QImage& object, QPoint corner)
    {
        QPainter(&background).drawImage(corner, object);
        return background;
    }

    std::vector<StoredPhoto> m_unrelated;

private slots:
    void initTestCase()
    {
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            m_unrelated.emplace_back(test::scene(seed));
        }
    }

    void viewThatSharesNothingIsFoundThroughOneThatDoes()
    {
        const QImage wide = test::scene(30, {1200, 500});
        Collection collection = amongOthers({wide.copy(300, 0, 600, 500), wide.copy(600, 0, 600, 500)});
        const DescribedExample example = collection.describe(wide.copy(0, 0, 580, 500));

        const auto ranking = collection.search(example, 0.5F, {});

        QVERIFY(ranking[0].content == Collection::idAt(0) && !ranking[0].via);
        QVERIFY(ranking[1].content == Collection::idAt(1) && ranking[1].via == Collection::idAt(0));
        QCOMPARE(ranking[1].relation, Relation::Similar);
        QVERIFY(!resultFor(1, withoutExpansion(collection, example)).via);

        collection.snapshot.live.erase(Collection::idAt(0));
        const RankedContent alone = resultFor(1, collection.search(example, 0.5F, {}));
        QVERIFY(!alone.via && alone.score < ranking[1].score - 0.1F);
    }

    void objectIsFoundThroughAViewInWhichNothingHidesIt()
    {
        const QImage photo = test::scene(31, {800, 600});
        const QImage leftHidden = pasted(photo, test::flat(Qt::gray, {400, 600}), {0, 0});
        const QImage rightHidden = pasted(photo, test::flat(Qt::gray, {420, 600}), {380, 0});
        const Collection collection = amongOthers({test::warped(photo, 10, 0.9).pixels, rightHidden});

        const auto ranking = collection.search(collection.describe(leftHidden, {150, 100, 500, 400}), 0.5F, {});

        QVERIFY(ranking[1].content == Collection::idAt(1) && ranking[1].via == Collection::idAt(0));
    }

    void objectIsNotFoundThroughItsSurroundings_data()
    {
        QTest::addColumn<QRect>("place");
        QTest::addColumn<bool>("isRegion");
        for (const QRect place : {QRect(300, 200, 130, 100), QRect(40, 300, 220, 160), QRect(200, 150, 400, 300)}) {
            QTest::addRow("region, %d wide", place.width()) << place << true;
            QTest::addRow("picture, %d wide", place.width()) << place << false;
        }
    }

    void objectIsNotFoundThroughItsSurroundings()
    {
        QFETCH(const QRect, place);
        QFETCH(const bool, isRegion);
        const QImage logo = test::scene(32, place.size());
        const QImage wall = test::scene(33, {800, 600});
        const QImage photo = pasted(wall, logo, place.topLeft());
        const Collection collection = amongOthers({photo, pasted(test::scene(34, {800, 600}), logo, {350, 250}), wall});
        const DescribedExample example = isRegion ? collection.describe(photo, place) : collection.describe(logo);

        const auto ranking = collection.search(example, 0.5F, {});

        QVERIFY(ranking[0].content <= Collection::idAt(1) && ranking[1].content <= Collection::idAt(1));
        QVERIFY(!resultFor(2, ranking).via);
        QVERIFY(resultFor(2, ranking).score < ranking[1].score - 0.2F);
    }

    void expansionNeverLiftsAPhotoAboveAnEdit()
    {
        const QImage wide = test::scene(30, {1200, 500});
        const QImage query = wide.copy(0, 0, 580, 500);
        Collection collection = amongOthers(
            {test::gray(query.copy(0, 0, 290, 250)), wide.copy(300, 0, 600, 500), wide.copy(600, 0, 600, 500)});

        const auto ranking = collection.search(query);
        collection.snapshot.live.erase(Collection::idAt(0));
        const float lifted = resultFor(2, collection.search(query)).score;
        collection.snapshot.live.erase(Collection::idAt(1));
        const float direct = resultFor(2, collection.search(query)).score;

        const RankedContent edit = resultFor(0, ranking);
        QCOMPARE(edit.relation, Relation::Edit);
        QVERIFY(lifted > std::max(direct, edit.score));
        QVERIFY(resultFor(2, ranking).score <= std::max(direct, edit.score));
    }

    void regionOfAnyShapeCanBeSearchedFor()
    {
        const QImage photo = test::scene(1);
        const Collection collection = amongOthers({});
        for (const QRect region : {QRect(0, 0, 1, 1), QRect(0, 7, photo.width(), 1), QRect(5, 0, 3, photo.height())}) {
            QCOMPARE(collection.search(collection.describe(photo, region), 0.5F, {}).size(), m_unrelated.size());
        }
    }
};

QTEST_GUILESS_MAIN(QueryExpansionTest)
#include "QueryExpansionTest.moc"
