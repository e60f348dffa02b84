#include "core/recognition/Learner.h"
#include "core/base/Error.h"
#include "core/color/PixelSample.h"
#include "core/recognition/Inspection.h"
#include "core/recognition/Portmanteau.h"
#include "core/recognition/Svm.h"
#include "core/recognition/TrainingVectors.h"
#include "tests/support/Drawings.h"
#include "tests/support/Mutations.h"

#include <QTest>

#include <random>

using namespace tinct;
using test::Figure;

namespace {

const std::array<test::ColoredFigure, 3> figures{
    {{Figure::Star, Qt::yellow}, {Figure::Circle, Qt::red}, {Figure::Triangle, Qt::cyan}}};

PhotoFeatures featuresOf(const QImage& pixels)
{
    return {Summary(pixels, Codebooks::builtIn()), PhotoWords(pixels, Codebooks::builtIn())};
}

QImage example(std::size_t index)
{
    return test::drawing({figures[index % 3]}, index);
}

Bytes bytesOf(const Classifier& classifier)
{
    ByteWriter writer;
    classifier.write(writer);
    return writer.take();
}

Classifier classifierFrom(ByteView bytes)
{
    ByteReader reader(bytes, "It");
    return Classifier::read(reader);
}

} // namespace

class LearnerTest : public QObject {
    Q_OBJECT

    TrainingSet m_set{3};
    std::vector<PhotoFeatures> m_unseen;

private slots:
    void initTestCase()
    {
        for (int index = 0; index < 15; ++index) {
            m_set.photos.push_back(featuresOf(example(index)));
            m_set.labels.push_back({{index % 3}});
        }
        for (int index = 15; index < 18; ++index) {
            m_unseen.push_back(featuresOf(example(index)));
        }
    }

    void everyMethodLearnsDrawingsAndSurvivesSaving()
    {
        Learner learner(m_set);
        for (const Method method : allMethods) {
            const Learned learned = learner.learn(method);
            const Matrix scores = classifierFrom(bytesOf(learned.classifier)).score(m_unseen);

            QCOMPARE(methodFrom(toText(method)), method);
            QCOMPARE(learned.evaluation.accuracy(), 1.0);
            QVERIFY(scores == learned.classifier.score(m_unseen));
            QVERIFY2((scores.array() >= likelyScore).matrix().cast<float>().isIdentity(), qPrintable(toText(method)));
        }
    }

    /// It would find them all if a photo's own words or label reached the classifier that judges it.
    void crossValidationFindsNothingInMeaninglessLabels()
    {
        TrainingSet set{2};
        std::mt19937 random(1);
        for (int index = 0; index < 40; ++index) {
            set.photos.push_back(featuresOf(
                test::drawing({{Figure::Star, QColor::fromHsv(index * 9, 255, 255)}}, index).copy(0, 0, 320, 80)));
            set.labels.push_back({{static_cast<int>(random() % 2)}});
        }
        Learner learner(set);
        for (const Method method : {Method::Best, Method::Attention, Method::Portmanteau}) {
            QVERIFY2(learner.learn(method).evaluation.accuracy() < 0.75, qPrintable(toText(method)));
        }
    }

    void svmFindsTheWidestMargin()
    {
        const Eigen::Vector4f points(-3, 1, 3, 100);
        const SvmSolution solution =
            trainSvm(points * points.transpose(), std::array<float, 4>{}, std::array{-1, -1, 1, 0});

        QVERIFY(std::abs(solution.coefficients.dot(points) - 1) < 0.01F);
        QVERIFY(std::abs(solution.bias + 2) < 0.02F);
        QCOMPARE(solution.coefficients[3], 0.0F);
    }

    /// These conditions hold at the optimum and nowhere else.
    void svmPutsItsSupportOnTheMarginAndTheRestBeyond()
    {
        constexpr int count = 60;
        std::mt19937 random(2);
        for (int round = 0; round < 10; ++round) {
            const Matrix points =
                Matrix::NullaryExpr(count, 5, [&] { return std::normal_distribution<float>()(random); });
            const Matrix kernel = points.lazyProduct(points.transpose()) / 5;
            std::vector<float> slack;
            std::vector<int> targets;
            for (int photo = 0; photo < count; ++photo) {
                slack.push_back(photo % 2 == 0 ? 0.02F : 0.5F);
                targets.push_back(photo % 7 == 0 ? 0 : points(photo, 0) + points(count - 1 - photo, 1) > 0.5F ? 1 : -1);
            }

            const auto [coefficients, bias] = trainSvm(kernel, slack, targets);

            QVERIFY(std::abs(coefficients.sum()) < 1e-3F);
            for (int photo = 0; photo < count; ++photo) {
                const auto target = static_cast<float>(targets[photo]);
                const float own = coefficients[photo];
                const float margin = target * (coefficients.dot(kernel.row(photo)) + slack[photo] * own + bias);
                QVERIFY(own == 0 ? target == 0 || margin > 0.98F : own * target > 0 && std::abs(margin - 1) < 0.02F);
            }
        }
        QVERIFY(trainSvm(Matrix::Identity(2, 2), std::array<float, 2>{}, std::array{-1, 0}).coefficients.isZero());
    }

    void vectorsMadeInBlocksGiveTheProductsOfTheWhole()
    {
        constexpr int count = 401; // More than one block.
        TrainingSet set{3};
        for (int index = 0; index < count; ++index) {
            set.photos.push_back(m_set.photos[index % 14]);
            set.labels.push_back({{index % 3}});
        }
        const Representation representation{Representation::Kind::SummaryOpponent};
        const TrainingVectors vectors(set, representation, {});
        const Matrix distinct = vectors.rows(0, 14);
        const Matrix expected = LinearMap(distinct).apply(distinct);
        Matrix weights = Matrix::Zero(1, count);
        weights(0, 3) = 2;
        weights(0, 400) = -1;

        const Matrix products = vectors.dotProducts();

        for (int pair = 0; pair < count * count; pair += 7) {
            const auto [row, column] = std::div(pair, count);
            QVERIFY(std::abs(products(row, column) - expected(row % 14, column % 14)) < 1e-3F);
        }
        QVERIFY(vectors.weightedSums(weights).isApprox(2 * distinct.row(3) - distinct.row(400 % 14)));
    }

    void ditcMergesWordsThatSayTheSameByTheirWeight()
    {
        const Matrix words{{0.9F, 0.1F}, {0.8F, 0.2F}, {0.85F, 0.15F}, {0.1F, 0.9F}};

        const Matrix clusters = ditc(words, std::array{3.0F, 1.0F, 0.0F, 1.0F}, 2);

        QVERIFY(clusters.isApprox(Matrix{{0.875F, 0.125F}, {0.1F, 0.9F}}, 1e-4F));
    }

    void onlyAPyramidSeesWhereThingsAre()
    {
        const auto similarity = [](int depth) {
            QImage left = example(0);
            for (int y = 0; y < left.height(); ++y) {
                std::fill_n(reinterpret_cast<QRgb*>(left.scanLine(y)) + 160, 160, qRgb(70, 70, 70));
            }
            const TrainingSet pair{1, {featuresOf(left), featuresOf(left.mirrored(true, false))}, {{}, {}}};
            return makeKernel(pair, {Representation::Kind::Color, depth}, {})->products(0, 1);
        };

        QVERIFY(similarity(0) > 0.98F);
        QVERIFY(similarity(1) < 0.93F);
    }

    void learnedKernelWeightsFavorTheKernelThatTellsCategoriesApart()
    {
        const auto telling = makeKernel(m_set, {Representation::Kind::Color}, {});
        const auto blind = std::make_shared<const Kernel>(Kernel{{}, Matrix::Ones(15, 15)});

        QVERIFY(learnKernelWeights(m_set, {blind, telling}, 2, {}).weights[1] > 0.95F);
    }

    void attentionLightsUpTheCategorysColor()
    {
        const QImage mixed = test::drawing({figures[0], figures[1]}, 99);

        const QImage shown = showAttention(mixed, featuresOf(mixed).words, countWords(m_set), 0);

        const auto meanRedWhere = [&](Rgb color) {
            double sum = 0;
            int count = 0;
            for (int index = 0; index < mixed.width() * mixed.height(); ++index) {
                if (pixelRow(mixed, 0)[index].color == color) {
                    sum += pixelRow(shown, 0)[index].color.r;
                    ++count;
                }
            }
            return sum / count;
        };
        QVERIFY(meanRedWhere({255, 255, 0}) > 230);
        QVERIFY(meanRedWhere({255, 0, 0}) < 160);
    }

    void tellingWordsComeFromTheCategorysPhotos()
    {
        const std::vector<PortmanteauWord> words = tellingWords(m_set, 1, 2, {});

        QCOMPARE(words.size(), 2U);
        QVERIFY(words[0].probability >= words[1].probability && words[1].probability > 0.8F);
        QVERIFY(std::ranges::all_of(words[0].occurrences, [](const auto& patch) { return patch.photo % 3 == 1; }));
        QCOMPARE(montageOf(words[0], example).pixelColor(16, 16).alpha(), 255);
    }

    void cancelledLearningStops()
    {
        std::stop_source source;
        Learner learner(m_set, {source.get_token(), [&](const Progress&) { source.request_stop(); }});

        QVERIFY_THROWS_EXCEPTION(Cancelled, (void)learner.learn(Method::Best));
    }

    void damagedModelsAreRefused()
    {
        const Learned learned = Learner(m_set).learn(Method::Portmanteau);
        ByteWriter writer;
        learned.evaluation.write(writer);

        QVERIFY(
            test::fuzz(
                bytesOf(learned.classifier), [&](ByteView bytes) { (void)classifierFrom(bytes).score(m_unseen); }, 100)
            > 0);
        QVERIFY(test::fuzz(writer.take(),
                           [](ByteView bytes) {
                               ByteReader reader(bytes, "It");
                               (void)Evaluation::read(reader).accuracy();
                           })
                > 0);
    }
};

QTEST_GUILESS_MAIN(LearnerTest)
#include "LearnerTest.moc"
