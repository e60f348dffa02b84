#include "core/library/searching/Explanation.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"

#include <QLineF>
#include <QPainter>
#include <QTest>

using namespace tinct;

namespace {

bool isNear(QPointF point, QPointF expected, double reach = 0.01)
{
    return QLineF(point, expected).length() < reach;
}

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT

    [[nodiscard]] std::vector<SearchResult> resultsFor(const Example& example, const MatchOptions& options = {})
    {
        return search(m_test.library, {.like = {example}, .match = options});
    }

    test::TestLibrary m_test;
    QImage m_photo = test::scene(50, {640, 480});
    Path m_path;

private slots:
    void initTestCase()
    {
        m_test.addMany("", 3);
        m_path = m_test.temp.save(m_test / "photo.jpg", m_photo);
        m_test.index();
    }

    void partsAddUpToTheScoreByEveryMethod()
    {
        const Example example = exampleFromImage(m_photo.copy(100, 100, 400, 300));
        for (const MatchOptions options : {MatchOptions{}, MatchOptions{.subjectWeight = 0.2F},
                                           MatchOptions{SearchMethod::Color}, MatchOptions{SearchMethod::Local}}) {
            const SearchResult best = resultsFor(example, options).at(0);

            const Explanation why = explainMatch(m_test.library, example, best, options);

            QCOMPARE(best.photo.path.filename(), "photo.jpg");
            QVERIFY(std::abs(why.color + why.features + why.geometry - best.score) < 1e-5F);
            QCOMPARE(why.color > 0, options.method != SearchMethod::Local);
            QCOMPARE(why.features > 0 && why.geometry > 0, options.method != SearchMethod::Color);
        }
    }

    void beingTheSameFileMakesUpTheRest()
    {
        const Example example = exampleFromFile(m_test.library, m_path);

        const Explanation why = explainMatch(m_test.library, example, resultsFor(example).at(0), {});

        QVERIFY(why.others > 0);
        QCOMPARE(why.color + why.features + why.geometry + why.others, 1.0F);
    }

    void ellipsesAndOutlineFollowAMirroredRegion()
    {
        QImage page = test::flat(Qt::white, {1280, 480});
        QPainter(&page).drawImage(640, 0, m_photo.mirrored(true, false));
        const Example example = withRegion(m_test.library, exampleFromImage(page), {640, 120, 320, 240});

        const Explanation why = explainMatch(m_test.library, example, resultsFor(example).at(0), {});

        QVERIFY(why.isMirrored);
        QVERIFY(isNear(why.outline.at(0), {1, 0.25}) && isNear(why.outline.at(2), {0.5, 0.75}));
        QVERIFY(why.matches.size() > 30);
        const QTransform pageToPhoto(-2, 0, 0, 1, 2, 0);
        for (const MatchedEllipses& match : std::span(why.matches).first(20)) {
            for (const QPointF point : {QPointF(0, 0), QPointF(1, 0), QPointF(0, 1)}) {
                QVERIFY(isNear((match.inExample * pageToPhoto).map(point), match.inResult.map(point)));
            }
        }
    }

    void unrelatedResultHasNoOutline()
    {
        const Example example = exampleFromImage(m_photo);

        QVERIFY(explainMatch(m_test.library, example, resultsFor(example).back(), {}).outline.isEmpty());
    }
};

QTEST_GUILESS_MAIN(ExplanationTest)
#include "ExplanationTest.moc"
