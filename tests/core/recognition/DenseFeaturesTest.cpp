#include "core/base/Error.h"
#include "core/recognition/ColorCells.h"
#include "core/recognition/Foreground.h"
#include "core/recognition/GradientCells.h"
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
                // The law of sines, in the triangle of the gradient and the two directions.
                constexpr double step = std::numbers::pi / 4;
                const double angle = std::atan2(dy, dx) + 8 * step;
                const auto before = static_cast<int>(angle / step);
                const double length = 2 * std::hypot(dx, dy) / 255 / std::sin(step);
                Eigen::RowVectorXf expected = Eigen::RowVectorXf::Zero(Eigen::Index{channelCount} * orientationCount);
                expected[before % 8] = static_cast<float>(length * std::sin((before + 1) * step - angle));
                expected[(before + 1) % 8] = static_cast<float>(length * std::sin(angle - before * step));

                QVERIFY((gradientCells(ramp(dx, dy)).at({2, 2}) - expected).norm() < 1e-4F);
                QVERIFY((withMirroredGradients(gradientCells(ramp(-dx, dy))).at({2, 2}) - expected).norm() < 1e-4F);
            }
        });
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
