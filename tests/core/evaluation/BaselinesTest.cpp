#include "core/color/DominantColors.h"
#include "core/evaluation/ColorCodebook.h"
#include "core/evaluation/Gist.h"
#include "core/evaluation/OpponentSift.h"
#include "core/evaluation/VectorRanking.h"
#include "core/evaluation/WordModel.h"
#include "core/features/Descriptors.h"
#include "tests/support/Mutations.h"
#include "tests/support/Scenes.h"

#include <QPainter>
#include <QTest>

#include <random>

using namespace tinct;
using namespace tinct::evaluation;

class BaselinesTest : public QObject {
    Q_OBJECT

    static TrainingPhotos scenes(std::size_t count)
    {
        return {count, [](std::size_t index) { return test::scene(index); }};
    }

    /// Vertical stripes of two colors, four pixels wide.
    static QImage stripes(const QColor& first, const QColor& second)
    {
        QImage image = test::flat(first, {64, 64});
        for (int x = 0; x < image.width(); x += 8) {
            QPainter(&image).fillRect(x, 0, 4, image.height(), second);
        }
        return image;
    }

private slots:
    void bagOfWordsRanksByTheCosineOfTfIdfVectors()
    {
        constexpr int wordTotal = 30;
        std::mt19937 random(1);
        std::vector<CodedFeatures> photos(12);
        Matrix counts = Matrix::Zero(std::ssize(photos), wordTotal);
        for (int i = 0; i < 300; ++i) {
            const std::size_t photo = random() % photos.size();
            ++counts(static_cast<Eigen::Index>(photo), photos[photo].words.emplace_back(random() % wordTotal));
        }
        for (auto word : counts.colwise()) {
            word *= std::log(static_cast<float>(photos.size()) / static_cast<float>((word.array() > 0).count()));
        }
        const Eigen::VectorXf cosines = counts.rowwise().normalized() * counts.row(0).transpose();

        // The last photos count alike whether they are the benchmark's or distractors.
        const Ranker ranker = rankerByWords(std::span(photos).first(5), bagOfWords, std::span(photos).subspan(5));

        QCOMPARE(ranker(0, 8), bestScoring({cosines.data(), photos.size()}, 8));
    }

    void signaturesWeighAndVetoVotes()
    {
        const auto photo = [](int shapeBits, int colorBits) {
            return CodedFeatures{{0}, {(1ULL << shapeBits) - 1}, {(1ULL << colorBits) - 1}};
        };
        const std::vector photos{photo(0, 0), photo(25, 0), photo(24, 1), photo(2, 16), photo(9, 0), CodedFeatures()};

        QCOMPARE(rankerByWords(photos, hammingEmbedding)(0, 9), (Ranking{0, 3, 4, 2}));
        QCOMPARE(rankerByWords(photos, localBagOfColors)(0, 9), (Ranking{0, 4, 3}));
        QCOMPARE(rankerByWords(photos, localBagOfColors)(5, 9), Ranking());
    }

    void everySplitIsTheOneThatWouldBeLearnedForIt()
    {
        const Descriptors found = describePicture(test::scene(1), Palette::builtIn(), {}, Exposure::AsShot);
        const auto codes = [&](int colorBits) {
            return LbocEmbedding::learn(found.shapes, found.colors, {}, 1, colorBits)
                .encode(found.shapes, found.colors, {});
        };
        const CodedFeatures features{{}, codes(0), codes(64)};
        for (const int colorBits : {0, 16, 40, 64}) {
            for (std::size_t feature = 0; const std::uint64_t code : codes(colorBits)) {
                QCOMPARE(features.signature(feature++, colorBits), code);
            }
        }
    }

    void shippedModelHasThePublishedSizeAndBalancedBits()
    {
        const Descriptors found = describePicture(test::scene(1), Palette::builtIn(), {}, Exposure::AsShot);
        const CodedFeatures features = WordModel::builtIn().encode(found.shapes, found.colors);
        double ones = 0;
        for (const std::uint64_t code : features.shapes) {
            ones += std::popcount(code) / static_cast<double>(features.shapes.size());
        }

        QCOMPARE(WordModel::builtIn().vocabulary.size(), 20'000);
        QVERIFY(std::abs(ones - 32) < 2);
    }

    void damagedModelIsRefused()
    {
        const Bytes bytes = learnWordModels(scenes(1), WordModelSet::SiftOnly).sift.toBytes();

        QCOMPARE(WordModel::fromBytes(SharedBytes(bytes)).toBytes(), bytes);
        QVERIFY(test::fuzz(bytes,
                           [](ByteView damaged) {
                               const WordModel model =
                                   WordModel::fromBytes(SharedBytes({damaged.begin(), damaged.end()}));
                               static_cast<void>(
                                   model.encode(Matrix::Ones(1, siftSize), Matrix::Ones(1, Palette::builtIn().size())));
                           })
                > 0);
    }

    void otherCodebooksCountAColorUnderANearOne()
    {
        const QImage scene = test::scene(0);
        for (const ColorCodebook& codebook :
             {structuredCodebook(8), learnCodebookInRgb(dominantBlockColors(scene, 1), 128)}) {
            const ColorHistogram shares = codebook.count(samplePixels(test::flat(scene.pixelColor(9, 9))));
            const auto fullest = std::ranges::max_element(shares);

            QCOMPARE(*fullest, 1.0F);
            QVERIFY(deltaE(codebook.colors[fullest - shares.begin()], toLab(toRgb(scene.pixel(9, 9)))) < 20);
        }
    }

    void gistFindsTheScaleDirectionAndChannelOfStripes()
    {
        const auto strongestFilter = [](const QImage& image) {
            const std::vector<float> gist = colorGist(image);
            return std::ssize(gist) == gistSize ? (std::ranges::max_element(gist) - gist.begin()) / 16 : -1;
        };
        const QImage green = stripes({90, 40, 90}, {90, 200, 90});

        QCOMPARE(strongestFilter(green), 20 + 8);
        QCOMPARE(strongestFilter(green.transformed(QTransform().rotate(90))), 20 + 8 + 4);
    }

    void opponentSiftSeesEdgesOfColorAlone()
    {
        const std::array region{Region::circle(32, 32, 2)};
        const auto channelsThatSee = [&](const QColor& first, const QColor& second) {
            const Matrix row = describeOpponentSift(stripes(first, second), region);
            return std::array{row.leftCols(siftSize).norm() > 0.5F, row.middleCols(siftSize, siftSize).norm() > 0.5F,
                              row.rightCols(siftSize).norm() > 0.5F};
        };

        QCOMPARE(channelsThatSee({200, 50, 90}, {50, 200, 90}), (std::array{true, false, false}));
        QCOMPARE(channelsThatSee({50, 50, 50}, {200, 200, 200}), (std::array{false, false, true}));
    }

    void earthMoversRanksNearColorsFirstAndBlanksNever()
    {
        const std::array<Lab, 3> grays{{{0, 0, 0}, {90, 0, 0}, {5, 0, 0}}};
        const Vectors signatures{{1, 0, 0}, {0.2F, 0.8F, 0}, {0, 0, 1}, {0, 0, 0}};

        QCOMPARE(rankerByDistance(signatures, ColorMetric::L1)(0, 9), (Ranking{0, 1, 2}));
        QCOMPARE(rankerByDistance(signatures, ColorMetric::EarthMovers, grays)(0, 2), (Ranking{0, 2}));
    }
};

QTEST_GUILESS_MAIN(BaselinesTest)
#include "BaselinesTest.moc"
