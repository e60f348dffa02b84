#include "core/color/Metrics.h"
#include "core/color/Histogram.h"
#include "core/library/searching/Explanation.h"
#include "core/library/searching/SavedSearches.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

#include <random>

using namespace tinct;

class MetricsTest : public QObject {
    Q_OBJECT

    static constexpr float tolerance = 1e-5F;
    static constexpr int trials = 60;

    static std::span<const Lab> colors() { return Palette::builtIn().colors(); }

    /// From a single color to nearly all of them.
    static ColorHistogram randomSignature(std::mt19937& random, std::size_t size = colors().size())
    {
        ColorHistogram shares(size);
        for (std::size_t count = 1 + random() % (2 * size); count > 0; --count) {
            shares[random() % size] += static_cast<float>(1 + random() % 100);
        }
        normalizeL1(shares);
        return shares;
    }

private slots:
    void everyMetricIsSymmetricAndBetweenZeroAndL1()
    {
        std::mt19937 random(1);
        const ColorDistance l1(ColorMetric::L1, colors());
        for (const ColorMetric metric : colorMetrics) {
            const ColorDistance distance(metric, colors());
            for (int trial = 0; trial < trials; ++trial) {
                const ColorHistogram a = randomSignature(random);
                const ColorHistogram b = randomSignature(random);
                QVERIFY(std::abs(distance(a, a)) < tolerance);
                QVERIFY(std::abs(distance(a, b) - distance(b, a)) < tolerance);
                QVERIFY(distance(a, b) > tolerance && distance(a, b) < l1(a, b) + tolerance);
            }
        }
    }

    void intersectionIsL1OnNormalizedHistograms()
    {
        std::mt19937 random(2);
        for (int trial = 0; trial < trials; ++trial) {
            const ColorHistogram a = randomSignature(random);
            const ColorHistogram b = randomSignature(random);
            QVERIFY(std::abs(ColorDistance(ColorMetric::Intersection, colors())(a, b)
                             - ColorDistance(ColorMetric::L1, colors())(a, b))
                    < tolerance);
        }
    }

    void triangleInequalityHolds()
    {
        std::mt19937 random(3);
        for (const ColorMetric metric : colorMetrics) {
            const ColorDistance distance(metric, colors());
            // These two are the squares of metrics.
            const float power = metric == ColorMetric::ChiSquared || metric == ColorMetric::JensenShannon ? 0.5F : 1;
            for (int trial = 0; trial < trials; ++trial) {
                const ColorHistogram a = randomSignature(random);
                const ColorHistogram b = randomSignature(random);
                ColorHistogram between(a.size()); // A point near the straight way is the hardest case.
                std::ranges::transform(a, b, between.begin(), [](float x, float y) { return x + y + x * y; });
                normalizeL1(between);
                QVERIFY(std::pow(distance(a, b), power)
                        < std::pow(distance(a, between), power) + std::pow(distance(between, b), power) + tolerance);
            }
        }
    }

    void valuesAreThoseWorkedOutByFormula()
    {
        const std::array<Lab, 3> grays{{{0, 0, 0}, {5, 0, 0}, {90, 0, 0}}};
        const std::array a{0.5F, 0.0F, 0.5F};
        const std::array b{0.0F, 0.5F, 0.5F};
        const std::array expected{0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.125F};
        const std::array c{0.25F, 0.0F, 0.75F};
        const std::array expectedForC{0.25F, 0.25F, 1.0F / 15, 0.0487949F, 0.25F, 0.25F};
        for (std::size_t i = 0; i < colorMetrics.size(); ++i) {
            QVERIFY(std::abs(ColorDistance(colorMetrics[i], grays)(a, b) - expected[i]) < tolerance);
            QVERIFY(std::abs(ColorDistance(colorMetrics[i], grays)(a, c) - expectedForC[i]) < tolerance);
        }
    }

    void earthMoversDistanceAgreesWithADenseSolver()
    {
        constexpr int size = 40;
        std::mt19937 random(4);
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<Lab> crowded(size);
            const auto coordinate = [&] { return static_cast<float>(random() % (10 + trial)); };
            std::ranges::generate(crowded, [&] { return Lab{coordinate(), coordinate(), coordinate()}; });
            cv::Mat1f costs(size, size);
            costs.forEach([&](float& cost, const int* at) {
                cost = std::min(std::ceil(deltaE(crowded[at[0]], crowded[at[1]])) / ColorDistance::farthestMove, 1.0F);
            });
            const ColorHistogram a = randomSignature(random, size);
            const ColorHistogram b = randomSignature(random, size);

            const float expected = cv::EMD(cv::Mat(a), cv::Mat(b), cv::DIST_USER, costs);

            QVERIFY(std::abs(ColorDistance(ColorMetric::EarthMovers, crowded)(a, b) - expected) < 1e-4F);
        }
    }

    void earthMoversSearchFindsANearColorThatL1Cannot()
    {
        test::TestLibrary t;
        t.temp.save(t / "near.png", test::flat(QColor(150, 150, 150)));
        t.temp.save(t / "far.png", test::flat(Qt::red));
        t.temp.save(t / "clear.png", test::flat(Qt::transparent));
        t.index();
        for (const SearchMethod method : {SearchMethod::Color, SearchMethod::Best}) {
            Query query{.like = {exampleFromImage(test::flat(QColor(170, 170, 170)))}, .match = {method}, .top = 1};
            const float plain = search(t.library, query).at(0).score;
            query.match.metric = ColorMetric::EarthMovers;

            const std::vector<SearchResult> results = search(t.library, query);

            QCOMPARE(t.names(results), QStringList{"near.png"});
            QVERIFY(results[0].score > plain + 0.2F);
        }
    }

    void metricIsExplainedAndSaved()
    {
        test::TestLibrary t;
        t.addMany("", 3);
        t.index();
        const Query query{.like = {exampleFromImage(test::scene(1))}, .match = {.metric = ColorMetric::ChiSquared}};
        const SearchResult result = search(t.library, query).at(0);

        QVERIFY(result.score > search(t.library, {.like = query.like}).at(0).score + 0.001F);
        QVERIFY(explainMatch(t.library, query.like[0], result, query.match).others < 0.0001F);
        QCOMPARE(queryFromBytes(toBytes(query)).match.metric, ColorMetric::ChiSquared);
    }
};

QTEST_GUILESS_MAIN(MetricsTest)
#include "MetricsTest.moc"
