#include "core/features/Embedding.h"
#include "core/features/Vocabulary.h"
#include "tests/support/Mutations.h"
#include "tests/support/SimdTargets.h"

#include <QTest>

#include <bit>
#include <random>

using namespace tinct;

class QuantizationTest : public QObject {
    Q_OBJECT

    Matrix noise(Eigen::Index rows, Eigen::Index columns)
    {
        return Matrix::NullaryExpr(rows, columns, [this] { return std::normal_distribution<float>()(m_random); });
    }

    std::mt19937 m_random{11};

private slots:
    void distancesAreEuclideanAndSortedOnEveryTarget()
    {
        const Matrix center = noise(1, 21);
        const Vocabulary single = Vocabulary::learn(center, {.cells = 1, .wordsPerCell = 1});
        const Vocabulary many = Vocabulary::learn(noise(2000, 21), {.cells = 3, .wordsPerCell = 70});
        const Matrix point = noise(1, 21);
        test::forEachSimdTarget([&] {
            QVERIFY(std::abs(single.nearest(point, 5, 5).at(0).distance - (point - center).squaredNorm()) < 0.3F);

            const auto all = many.nearest(point, 1000, 3);
            const auto few = many.nearest(point, 4, 3);
            QCOMPARE(all.size(), 210U);
            QVERIFY(std::ranges::is_sorted(all, {}, &Vocabulary::Neighbor::distance));
            QVERIFY(std::ranges::equal(few, std::span(all).first(4), {}, &Vocabulary::Neighbor::word,
                                       &Vocabulary::Neighbor::word));
        });
    }

    void nearbyPointsShareAWordAndFarOnesDoNot()
    {
        const Matrix points = noise(60, 30);
        const Vocabulary vocabulary = Vocabulary::learn(points, {.cells = 4, .wordsPerCell = 200});

        std::vector<std::uint32_t> words = vocabulary.assign(points);

        QCOMPARE(vocabulary.assign(points + 0.05F * noise(60, 30)), words);
        std::ranges::sort(words);
        QVERIFY(std::ranges::adjacent_find(words) == words.end());
    }

    void theNearerFormWins()
    {
        const Matrix points = noise(50, 8);
        const Vocabulary vocabulary = Vocabulary::learn(points, {.cells = 2, .wordsPerCell = 200});
        Matrix forms(2, 8);
        forms << 5 * noise(1, 8), points.row(7);

        const Vocabulary::Neighbor nearest = vocabulary.nearest(forms, 1, 4).at(0);

        QCOMPARE(nearest.form, 1);
        QCOMPARE(nearest.word, vocabulary.assign(points)[7]);
        const Matrix offset{{1, -1, -1, 1, 1, -1, -1, -1}};
        QCOMPARE(vocabulary.sidesOfCenter(nearest.word, points.row(7) + offset), 0b11001U);
    }

    void damagedVocabularyIsRefusedOrHarmless()
    {
        const Vocabulary vocabulary = Vocabulary::learn(noise(20, 2), {.cells = 1, .wordsPerCell = 3});

        const int refused = test::fuzz(vocabulary.bytes(), [&](ByteView bytes) {
            const Vocabulary damaged(SharedBytes(Bytes(bytes.begin(), bytes.end())));
            for (const std::uint32_t word : damaged.assign(noise(3, damaged.dimensions()))) {
                QVERIFY(std::cmp_less(word, damaged.size()));
            }
        });

        QVERIFY(refused > 0);
    }

    void sparseProjectionHasEightOnesInEachRowAndColumn()
    {
        const Matrix square = sparseProjection(256, 256, 1);

        QVERIFY((square.array() == 0 || square.array() == 1).all());
        QVERIFY((square.rowwise().sum().array() == 8).all());
        QVERIFY((square.colwise().sum().array() == 8).all());
        QVERIFY(sparseProjection(16, 256, 1) == square.topRows(16));
    }

    void randomProjectionIsOrthonormal()
    {
        const Matrix wide = randomOrthogonalProjection(48, 128, 1);
        const Matrix tall = randomOrthogonalProjection(32, 16, 1);

        QVERIFY(wide.lazyProduct(wide.transpose()).isIdentity(1e-4F));
        QVERIFY(tall.transpose().lazyProduct(tall).isIdentity(1e-4F));
    }

    void eachWordsBitsAreBalanced()
    {
        Matrix points = noise(400, 10);
        points.bottomRows(200).array() += 50;
        std::vector<std::uint32_t> words(200, 0);
        words.resize(400, 2);

        const auto codes =
            Embedding::atMedians(randomOrthogonalProjection(6, 10, 1), points, words, 3).encode(points, words);

        for (int bit = 0; bit < 6; ++bit) {
            const auto isSet = [bit](std::uint64_t code) { return (code >> bit & 1U) != 0; };
            QCOMPARE(std::ranges::count_if(std::span(codes).first(200), isSet), 100);
            QCOMPARE(std::ranges::count_if(std::span(codes).last(200), isSet), 100);
        }
    }

    void lbocSplitsItsBitsBetweenShapeAndColor()
    {
        const Matrix shapes = noise(100, 128);
        const Matrix colors = noise(100, 256);
        const std::vector<std::uint32_t> words(100);
        for (const int colorBits : {0, 16, 64}) {
            const LbocEmbedding embedding = LbocEmbedding::learn(shapes, colors, words, 1, colorBits);
            const auto codes = embedding.encode(shapes, colors, words);
            const auto bitsThatChange = [&](const std::vector<std::uint64_t>& others) {
                return std::transform_reduce(codes.begin(), codes.end(), others.begin(), std::uint64_t{0},
                                             std::bit_or(), std::bit_xor());
            };

            const std::uint64_t fromColor = bitsThatChange(embedding.encode(shapes, -colors, words));
            const std::uint64_t fromShape = bitsThatChange(embedding.encode(-shapes, colors, words));

            QCOMPARE(std::countl_one(fromColor), colorBits);
            QCOMPARE(fromShape, ~fromColor);
        }
    }
};

QTEST_GUILESS_MAIN(QuantizationTest)
#include "QuantizationTest.moc"
