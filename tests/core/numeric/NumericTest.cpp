#include "core/numeric/KMeans.h"
#include "core/numeric/LinearMap.h"
#include "core/numeric/Pca.h"
#include "tests/support/SimdTargets.h"

#include <QTest>

#include <random>

using namespace tinct;

class NumericTest : public QObject {
    Q_OBJECT

    Matrix noise(Eigen::Index rows, Eigen::Index columns)
    {
        return Matrix::NullaryExpr(rows, columns, [this] { return std::normal_distribution<float>()(m_random); });
    }

    std::mt19937 m_random{7};

private slots:
    void linearMapMatchesEigenOnEveryTarget()
    {
        test::forEachSimdTarget([this] {
            for (const int outputs : {1, 31, 32, 70}) {
                const Matrix weights = noise(outputs, 13);
                const Matrix wide = noise(103, 20);
                const Matrix expected = wide.leftCols(13).lazyProduct(weights.transpose());
                const LinearMap map(weights);

                QVERIFY(map.apply(wide.leftCols(13)).isApprox(expected, 1e-5F));
                const auto largest = map.largestOutputs(wide.leftCols(13));
                for (int row = 0; row < wide.rows(); ++row) {
                    QCOMPARE(expected(row, largest[row]), expected.row(row).maxCoeff());
                }
            }
        });
    }

    void firstOfEqualOutputsIsTheLargest()
    {
        test::forEachSimdTarget([] {
            Matrix weights = Matrix::Zero(70, 1);
            weights(21, 0) = weights(35, 0) = weights(37, 0) = 1;

            QCOMPARE(LinearMap(weights).largestOutputs(Matrix{{1}, {0}, {-1}}), (std::vector<std::uint32_t>{21, 0, 0}));
        });
    }

    void kMeansTreatsListedRowsAsThePointsThemselves()
    {
        const Matrix distinct = noise(40, 3);
        std::vector<std::uint32_t> rows(300);
        std::ranges::generate(rows, [this] { return m_random() % 40; });

        QVERIFY(kMeans(distinct, rows, {.clusters = 5}) == kMeans(Matrix(distinct(rows, Eigen::all)), {.clusters = 5}));
    }

    void kMeansEndsWithEachCenterAtTheMeanOfItsPoints()
    {
        const Matrix points = noise(500, 3);

        const Matrix centers = kMeans(points, {.clusters = 5, .iterations = 200});

        Matrix offsets = Matrix::Zero(5, 3);
        const auto nearest = nearestCenters(points, centers);
        for (int row = 0; row < points.rows(); ++row) {
            offsets.row(nearest[row]) += points.row(row) - centers.row(nearest[row]);
        }
        QVERIFY(offsets.norm() < 1e-3F);
        QVERIFY(centers == kMeans(points, {.clusters = 5, .iterations = 200}));
    }

    void kMeansRepeatsCentersWhenPointsAreTooFew()
    {
        QVERIFY(kMeans(Matrix::Ones(2, 3), {.clusters = 4}) == Matrix::Ones(4, 3));
    }

    void pcaFindsTheLongAxisFirst()
    {
        Matrix points = noise(3000, 4);
        points.col(2) = points.col(2).array() * 5 + 100;

        const Pca pca = learnPca(points, 2);

        QVERIFY(std::abs(pca.axes(0, 2)) > 0.99F);
        QVERIFY(std::abs(pca.variances[0] - 25) < 2);
        QVERIFY(std::abs(pca.mean[2] - 100) < 0.5F);
    }
};

QTEST_GUILESS_MAIN(NumericTest)
#include "NumericTest.moc"
