#include "core/base/Error.h"
#include "core/recognition/ColorCells.h"
#include "core/recognition/Foreground.h"
#include "core/recognition/GradientCells.h"
#include "core/recognition/PatchSample.h"
#include "core/recognition/TrainingSet.h"
#include "tests/support/Mutations.h"
#include "tests/support/Scenes.h"
#include "tests/support/SimdTargets.h"

#include <QPainter>
#include <QTest>

#include <numbers>

using namespace tinct;

namespace {

Eigen::VectorXf vectorOf(const QImage& pixels, CodebookId part = CodebookId::SummaryOpponent)
{
    Eigen::VectorXf vector(summarySize(part));
    Summary(pixels, Codebooks::builtIn()).unpack(part, std::span(vector.data(), vector.size()));
    return vector;
}

/// Gray that brightens by `dx` and `dy` levels a pixel.
QImage ramp(int dx, int dy)
{
    QImage image = test::flat(Qt::black, {20, 20});
    for (int y = 0; y < 20; ++y) {
        for (int x = 0; x < 20; ++x) {
            const int level = 128 + (x - 10) * dx + (y - 10) * dy;
            image.setPixel(x, y, qRgb(level, level, level));
        }
    }
    return image;
}

/// The three opponent channels, blurred, at a pixel that may be just outside the picture.
Eigen::Array3f opponentsAt(const QImage& photo, int x, int y)
{
    const auto reflected = [](int at, int size) { return size - 1 - std::abs(size - 1 - std::abs(at)); };
    const auto bell = [](int offset) { return std::exp(static_cast<float>(offset * offset) / (-2 * 0.6F * 0.6F)); };
    Eigen::Array3f sum = Eigen::Array3f::Zero();
    for (const int down : {-1, 0, 1}) {
        for (const int right : {-1, 0, 1}) {
            const QColor color = photo.pixelColor(reflected(reflected(x, photo.width()) + right, photo.width()),
                                                  reflected(reflected(y, photo.height()) + down, photo.height()));
            const auto [r, g, b] = std::array{color.redF(), color.greenF(), color.blueF()};
            sum +=
                bell(down) * bell(right) * Eigen::Array3f(0.299F * r + 0.587F * g + 0.114F * b, r - g, (r + g) / 2 - b);
        }
    }
    return sum / std::pow(1 + 2 * bell(1), 2.0F);
}

/// Splits a gradient by the law of sines, in the triangle of it and its two nearest directions.
Eigen::RowVectorXf directionsOf(double dx, double dy)
{
    constexpr double step = std::numbers::pi / 4;
    const double angle = std::atan2(dy, dx) + 8 * step;
    const auto before = static_cast<int>(angle / step);
    const double length = std::hypot(dx, dy) / std::sin(step);
    Eigen::RowVectorXf shares = Eigen::RowVectorXf::Zero(orientationCount);
    shares[before % 8] = static_cast<float>(length * std::sin((before + 1) * step - angle));
    shares[(before + 1) % 8] = static_cast<float>(length * std::sin(angle - before * step));
    return shares;
}

Matrix plainGradientCells(const QImage& photo)
{
    const QSize size = photo.size() / cellSide;
    Matrix cells =
        Matrix::Zero(Eigen::Index{size.width()} * size.height(), Eigen::Index{channelCount} * orientationCount);
    const auto weight = [](int tap) { return static_cast<float>(8 - std::abs(2 * tap - 7)) / 32; };
    for (int index = 0; index < cells.rows() * 64; ++index) {
        const auto [cell, tap] = std::div(index, 64);
        const int x = std::clamp(cell % size.width() * cellSide - 2 + tap % 8, 0, photo.width() - 1);
        const int y = std::clamp(cell / size.width() * cellSide - 2 + tap / 8, 0, photo.height() - 1);
        const Eigen::Array3f dx = opponentsAt(photo, x + 1, y) - opponentsAt(photo, x - 1, y);
        const Eigen::Array3f dy = opponentsAt(photo, x, y + 1) - opponentsAt(photo, x, y - 1);
        for (Eigen::Index channel = 0; channel < channelCount; ++channel) {
            cells.row(cell).segment(channel * orientationCount, orientationCount) +=
                weight(tap % 8) * weight(tap / 8) * directionsOf(dx[channel], dy[channel]);
        }
    }
    return cells;
}

} // namespace

class DenseFeaturesTest : public QObject {
    Q_OBJECT

private slots:
    void gradientIsSplitBetweenItsTwoNearestDirections()
    {
        test::forEachSimdTarget([] {
            for (int slope = 0; slope < 49; ++slope) {
                const int dx = slope % 7 * 2 - 6;
                const int dy = slope / 7 * 2 - 6;
                Eigen::RowVectorXf expected = Eigen::RowVectorXf::Zero(Eigen::Index{channelCount} * orientationCount);
                expected.head(orientationCount) = directionsOf(2.0 * dx / 255, 2.0 * dy / 255);

                QVERIFY((gradientCells(ramp(dx, dy)).at({2, 2}) - expected).norm() < 1e-4F);
                const CellGrid mirrored = gradientCells(ramp(-dx, dy));
                Eigen::RowVectorXf turnedBack = mirrored.at({2, 2});
                for (int bin = 0; bin < orientationCount; ++bin) {
                    turnedBack[bin] = mirrored.at({2, 2})[mirrorDirection(bin)];
                }
                QVERIFY((turnedBack - expected).norm() < 1e-4F);
            }
        });
    }

    void everyCellHasTheGradientsUnderItsWindow()
    {
        for (const QSize size : {QSize(16, 16), QSize(84, 20)}) {
            const QImage photo = test::scene(1, size);
            const Matrix expected = plainGradientCells(photo);

            test::forEachSimdTarget([&] { QVERIFY(gradientCells(photo).cells.isApprox(expected, 1e-4F)); });
        }
    }

    void summaryUnpacksToItsScaledLevels()
    {
        const Summary summary(test::scene(1, {320, 48}), Codebooks::builtIn());
        const int size = 2 * specOf(CodebookId::SummaryOpponent).dimensions;
        Eigen::VectorXf expected(summarySize(CodebookId::SummaryOpponent));
        for (int index = 0; index < expected.size(); ++index) {
            const auto [word, value] = std::div(index, size);
            const auto bytes = ByteView(summary.bytes()).subspan(word * (size / 4 + 1UL));
            const int level = bytes[1 + value / 4] >> value % 4 * 2 & 3;
            expected[index] = static_cast<float>(bytes[0]) * (static_cast<float>(level) - 1.5F);
        }

        test::forEachSimdTarget([&] {
            Eigen::VectorXf vector(expected.size());
            summary.unpack(CodebookId::SummaryOpponent, std::span(vector.data(), vector.size()));
            QVERIFY(vector.isApprox(expected.normalized(), 1e-4F));
        });
    }

    void everyTargetGivesNearlyTheSameSummary()
    {
        const QImage photo = test::scene(1, {320, 48});
        const Eigen::VectorXf usual = vectorOf(photo);

        test::forEachSimdTarget([&] { QVERIFY(vectorOf(photo).dot(usual) > 0.98F); });
    }

    void colorDescriptorHasNamesAndHueOnlyWhereThereIsChroma()
    {
        const Eigen::RowVectorXf red = nameAndHueCells(test::flat(QColor(200, 28, 32))).at({3, 3});
        const Eigen::RowVectorXf gray = nameAndHueCells(test::flat(QColor(132, 132, 132))).at({3, 3});

        QVERIFY(red[static_cast<int>(ColorName::Red)] > 0.9F);
        Eigen::Index hueBin = 0;
        QVERIFY(red.tail(hueBinCount + 1).maxCoeff(&hueBin) > 0.5F);
        QCOMPARE(hueBin, std::lround(hue(toLab({200, 28, 32})) * hueBinCount));
        QVERIFY(gray.tail(hueBinCount + 1).sum() < 0.01F);
    }

    void labCellsHaveTheMeanAndDeviationUnderTheirWindow()
    {
        QImage halves = test::flat(Qt::black, {32, 16});
        QPainter(&halves).fillRect(18, 0, 14, 16, Qt::white);

        const CellGrid grid = labCells(halves);

        // The edge runs through the middle of the fifth cell, whose neighbors' windows end there.
        for (const int y : {0, 3}) {
            QVERIFY(grid.at({3, y}).norm() < 1e-3F);
            QVERIFY((grid.at({4, y}) - Matrix{{0.5F, 0, 0, 0.5F, 0, 0}}).norm() < 1e-3F);
            QVERIFY((grid.at({7, y}) - Matrix{{1, 0, 0, 0, 0, 0}}).norm() < 1e-3F);
        }
    }

    void sampleKeepsHeavyPatchesAndTheWeightOfTheRest()
    {
        const std::vector<Patch> patches = patchesOf({320, 240}, PatchDensity::Dense);
        std::vector<float> weights;
        for (const Patch& patch : patches) {
            weights.push_back(patch.level == 3 ? 50.0F : patch.level == 0 ? 1.0F : 2.0F);
        }
        const auto weightAt = [](int level, std::span<const Patch> some, std::span<const float> theirs) {
            float sum = 0;
            for (std::size_t index = 0; index < some.size(); ++index) {
                sum += some[index].level == level ? theirs[index] : 0;
            }
            return sum;
        };

        const PatchSample sample = sampleByWeight(patches, weights, 2000);

        QVERIFY(std::abs(std::ssize(sample.patches) - 2000) < 10);
        QCOMPARE(std::ranges::count(sample.patches, 3, &Patch::level), std::ranges::count(patches, 3, &Patch::level));
        for (int level = 0; level < levelCount; ++level) {
            QVERIFY(std::abs(weightAt(level, sample.patches, sample.weights) - weightAt(level, patches, weights)) < 6);
        }
        QCOMPARE(sampleByWeight(patches, weights, 9000).weights, weights);
    }

    void foregroundFollowsTheSubjectsColorAwayFromTheCenter()
    {
        QImage photo = test::flat(Qt::darkGreen, {320, 320});
        QPainter(&photo).fillRect(40, 120, 170, 80, Qt::yellow);
        const auto at = [](double x) { return Patch{.area = {x, 0.5, 0, 0}}; };

        const std::vector<float> weights = foregroundWeights(photo, std::array{at(0.25), at(0.75)});

        QVERIFY(weights[0] > 0.8F);
        QVERIFY(weights[1] < 0.2F);
    }

    void summaryIgnoresMirroringAndExposureButNotContent()
    {
        const QImage photo = test::scene(1);
        QImage darker = photo;
        QPainter(&darker).fillRect(photo.rect(), QColor(0, 0, 0, 80));
        const Eigen::VectorXf original = vectorOf(photo);

        QVERIFY(std::abs(original.norm() - 1) < 1e-4F);
        QVERIFY(original.dot(vectorOf(photo.mirrored(true, false))) > 0.75F);
        QVERIFY(original.dot(vectorOf(darker)) > 0.75F);
        QVERIFY(original.dot(vectorOf(test::scene(2))) < 0.5F);
    }

    void anyPictureCanBeDescribed()
    {
        for (const QImage& picture : {test::flat(Qt::black), test::flat(Qt::white, {1, 1}), test::flat(Qt::transparent),
                                      test::scene(1, {320, 1}), test::scene(2, {3, 320}), test::scene(3, {317, 45})}) {
            for (const CodebookId part :
                 {CodebookId::SummaryOpponent, CodebookId::SummaryShape, CodebookId::SummaryColor}) {
                QVERIFY(std::abs(vectorOf(picture, part).norm() - 1) < 1e-4F);
            }
            const PhotoWords words(PhotoWords(picture, Codebooks::builtIn()).bytes());
            QVERIFY(!words.words().empty());
            for (const Patch& patch : words.patches()) {
                QVERIFY(QRectF(0, 0, 1.000001, 1.000001).contains(patch.area));
            }
        }
    }

    void learnedCodebooksSurviveSaving()
    {
        const PhotoSource photo = [](std::size_t index) { return index == 1 ? QImage() : test::scene(index); };
        const Codebooks learned(3, photo, {});

        QCOMPARE(Summary(test::scene(9), Codebooks(learned.bytes())).bytes(), Summary(test::scene(9), learned).bytes());
        QVERIFY(learned.fingerprint() != Codebooks::builtIn().fingerprint());
        QVERIFY_THROWS_EXCEPTION(Error, Codebooks(2, [](std::size_t) { return QImage(); }, {}));
    }

    void damagedFeaturesAreRefused()
    {
        const QImage photo = test::scene(1, {320, 40});
        QVERIFY(test::fuzz(PhotoWords(photo, Codebooks::builtIn()).bytes(), [](ByteView bytes) { PhotoWords{bytes}; })
                > 0);
        QVERIFY(test::fuzz(Summary(photo, Codebooks::builtIn()).bytes(),
                           [](ByteView bytes) { Summary{Bytes(bytes.begin(), bytes.end())}; })
                > 0);
        QVERIFY(test::fuzz(Codebooks::builtIn().bytes(), [](ByteView bytes) { Codebooks{bytes}; }, 30) > 0);
    }
};

QTEST_GUILESS_MAIN(DenseFeaturesTest)
#include "DenseFeaturesTest.moc"
