#include "core/color/PixelSample.h"
#include "core/color/Signature.h"
#include "core/features/AffineShape.h"
#include "core/features/Descriptors.h"
#include "core/features/Hessian.h"
#include "core/features/Sift.h"
#include "tests/support/Scenes.h"
#include "tests/support/SimdTargets.h"
#include "tests/support/Warps.h"

#include <QLineF>
#include <QTest>

#include <numbers>

using namespace tinct;

namespace {

template <typename Brightness>
QImage planeOf(QSize size, Brightness brightness)
{
    QImage plane(size, QImage::Format_Grayscale16);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            reinterpret_cast<std::uint16_t*>(plane.scanLine(y))[x] = static_cast<std::uint16_t>(256 * brightness(x, y));
        }
    }
    return plane;
}

constexpr QPointF blobCenter{60.3, 49.6};

QImage blob(double sigmaX, double sigmaY)
{
    return planeOf({123, 101}, [=](int x, int y) {
        return 20
             + 200
                   * std::exp(-std::pow((x - blobCenter.x()) / sigmaX, 2) / 2
                              - std::pow((y - blobCenter.y()) / sigmaY, 2) / 2);
    });
}

QPointF centerOf(const Region& region)
{
    return {region.x, region.y};
}

} // namespace

class DetectorTest : public QObject {
    Q_OBJECT

private slots:
    void grayPlaneIsLumaOverMidGrayOnEveryTarget()
    {
        QImage pixels = test::scene(1, {37, 20}).convertToFormat(QImage::Format_RGBA8888);
        pixels.setPixelColor(3, 4, QColor(255, 255, 255, 0));
        pixels.setPixelColor(36, 4, QColor(255, 0, 0, 128));
        test::forEachSimdTarget([&] {
            const QImage plane = grayPlane(pixels);
            for (int index = 0; index < 37 * 20; ++index) {
                const auto [y, x] = std::div(index, 37);
                const auto [color, opacity] = pixelRow(pixels, y)[x];
                const double luma = 0.299 * color.r + 0.587 * color.g + 0.114 * color.b;
                const double found = reinterpret_cast<const std::uint16_t*>(plane.constScanLine(y))[x];
                QVERIFY(std::abs(found / 256 - std::lerp(128, luma, opacity / 255.0)) < 1);
            }
        });
    }

    void eachLevelIsTheGaussianBlurThatItClaimsOnEveryTarget()
    {
        constexpr double sigma = 4;
        test::forEachSimdTarget([&] {
            const ScaleSpace space(blob(sigma, sigma));
            for (int index = 0; index < 2 * ScaleSpace::levelsPerOctave; ++index) {
                const auto& level =
                    space.level(index / ScaleSpace::levelsPerOctave, index % ScaleSpace::levelsPerOctave);
                const double variance =
                    sigma * sigma + std::pow(level.blur, 2) - std::pow(space.levelNear(0.1F).blur, 2);
                const int y = static_cast<int>(48 / level.spacing);
                for (int x = 0; x < level.width; ++x) {
                    const double distance = QLineF(QPointF(x, y) * level.spacing, blobCenter).length();
                    const double expected =
                        20 + 200 * sigma * sigma / variance * std::exp(-distance * distance / 2 / variance);
                    QVERIFY(std::abs(space.row(level, y)[x] / 256.0 - expected) < 0.5);
                }
            }
        });
    }

    void blobIsFoundAtItsCenterAndScaleOnEveryTarget()
    {
        test::forEachSimdTarget([] {
            for (const double sigma : {2.0, 3.1, 5.0, 8.0}) {
                const auto keypoints = findKeypoints(ScaleSpace(blob(sigma, sigma)));
                QVERIFY(!keypoints.empty());
                const Keypoint best = std::ranges::max(keypoints, {}, &Keypoint::contrast);
                QVERIFY(QLineF({best.x, best.y}, blobCenter).length() < 0.05 * sigma);
                QVERIFY(std::abs(best.scale / sigma - 1) < 0.1);
            }
        });
    }

    void shapeFollowsAStretchedBlobAndKeepsItsAreaOnEveryTarget()
    {
        test::forEachSimdTarget([] {
            std::array regions{Region::circle(blobCenter.x(), blobCenter.y(), 5)};

            adaptShapes(ScaleSpace(blob(7, 3.5)), regions);

            const float elongation = regions[0].ux / regions[0].vy;
            QVERIFY2(elongation > 1.4F && elongation < 2,
                     qPrintable(QString::number(elongation))); // Damping stops it short.
            QVERIFY(std::abs(regions[0].uy) < 0.05);
            QVERIFY(std::abs(regions[0].scale() - 5) < 0.01);
        });
    }

    void rampGivesItsDirectionAndFillsOneBinOfEachCellOnEveryTarget()
    {
        test::forEachSimdTarget([] {
            for (int direction = 0; direction < 8; ++direction) {
                const double angle = direction * std::numbers::pi / 4;
                const ScaleSpace space(planeOf({100, 100}, [=](int x, int y) {
                    return 128 + (x - 50) * std::cos(angle) + (y - 50) * std::sin(angle);
                }));
                const std::array upright{Region::circle(50, 50, 2)};

                const Region turned = oriented(space, upright, 0.8F).at(0);
                const Matrix descriptor = describeRegions(space, upright);

                QVERIFY(std::hypot(turned.ux / 2 - std::cos(angle), turned.uy / 2 - std::sin(angle)) < 0.01);
                QVERIFY(descriptor(0, Eigen::seqN(direction, 16, 8)).norm() > 0.999F);
                QVERIFY(descriptor(0, Eigen::seqN(direction, 16, 8)).minCoeff() > 0.15F);
            }
        });
    }

    void mirrorImageHasTheMirroredDescriptors()
    {
        const QImage pixels = test::scene(2, {257, 193}); // Odd at every octave, so that both sample the same places.
        const ScaleSpace space(grayPlane(pixels));
        const std::vector<Region> regions = detectRegions(space, {.count = 100});
        std::vector<Region> flipped;
        for (const Region& region : regions) {
            flipped.push_back(region.mirrored(pixels.width()));
        }

        const Matrix descriptors = describeRegions(ScaleSpace(grayPlane(pixels.mirrored(true, false))), flipped);

        QCOMPARE(regions.size(), 100U);
        QVERIFY(descriptors.isApprox(mirroredDescriptors(describeRegions(space, regions)), 1e-3F));
    }

    void regionsAreFoundAgainAndDescribedAlike_data()
    {
        QTest::addColumn<double>("degrees");
        QTest::addColumn<double>("zoom");
        QTest::addColumn<double>("slant");
        QTest::addColumn<double>("leastShare");
        QTest::newRow("turned") << 37.0 << 1.0 << 1.0 << 0.6;
        QTest::newRow("nearer") << 0.0 << 1.6 << 1.0 << 0.4;
        QTest::newRow("slanted") << 20.0 << 1.2 << 0.6 << 0.35;
    }

    void regionsAreFoundAgainAndDescribedAlike()
    {
        QFETCH(double, degrees);
        QFETCH(double, zoom);
        QFETCH(double, slant);
        QFETCH(double, leastShare);
        const QImage pixels = workingPicture(test::scene(3));
        const test::Warp warp = test::warped(pixels, degrees, zoom, slant);
        const Descriptors before = describePicture(pixels, Palette::builtIn(), {.count = 200});
        const Descriptors after = describePicture(warp.pixels, Palette::builtIn(), {.count = 600, .rivalShare = 0.8F});

        int visible = 0;
        int matched = 0;
        for (Eigen::Index row = 0; row < before.shapes.rows(); ++row) {
            const QPointF expected = warp.transform.map(centerOf(before.regions[row]));
            Eigen::Index nearest = 0;
            (after.shapes * before.shapes.row(row).transpose()).maxCoeff(&nearest);
            visible += warp.pixels.rect().contains(expected.toPoint()) ? 1 : 0;
            matched += QLineF(centerOf(after.regions[nearest]), expected).length() < 3 ? 1 : 0;
        }

        QVERIFY2(matched > leastShare * visible, qPrintable(QString("%1 of %2").arg(matched).arg(visible)));
    }

    void dimPictureGetsAsManyRegionsAsABrightOne()
    {
        QImage dim = test::scene(4);
        for (int y = 0; y < dim.height(); ++y) {
            for (int i = 0; i < 4 * dim.width(); ++i) {
                dim.scanLine(y)[i] /= i % 4 == 3 ? 1 : 6;
            }
        }

        QCOMPARE(describePicture(dim, Palette::builtIn(), {.count = 500}).regions.size(), 500U);
    }

    void anySizeIsDescribedWithinItsFrame()
    {
        for (const QSize size : {QSize(1, 1), QSize(2, 3), QSize(3, 3), QSize(900, 1), QSize(5, 3000), QSize(33, 31)}) {
            const Descriptors descriptors = describePicture(test::scene(5, size), Palette::builtIn());

            QVERIFY(descriptors.shapes.allFinite() && descriptors.colors.allFinite());
            for (const Region& region : descriptors.regions) {
                QVERIFY(QRectF({0, 0}, descriptors.size).contains(centerOf(region)));
            }
        }
    }

    void localColorsAreTheSignatureOfTheEllipse()
    {
        const Palette& palette = Palette::builtIn();
        QImage pixels = test::flat(Qt::red, {200, 100});
        for (int index = 0; index < 100 * 100; ++index) {
            pixels.setPixelColor(100 + index % 100, index / 100, Qt::blue);
        }
        ColorHistogram halves(palette.size());
        halves[palette.indexOf({255, 0, 0})] = halves[palette.indexOf({0, 0, 255})] = 0.5F;
        const std::vector<float> expected = makeSignature(halves, palette.idf());

        const Matrix colors = describeRegionColors(
            pixels, std::array{Region::circle(99.5F, 50, 5), Region::circle(40, 50, 5)}, palette, Exposure::AsShot);

        QVERIFY(colors.row(0).isApprox(Eigen::RowVectorXf::Map(expected.data(), palette.size()), 0.05F));
        QCOMPARE(colors(1, palette.indexOf({255, 0, 0})), 1.0F);
    }

    void leveledColorsHoldInTheShade()
    {
        const auto colorsOf = [](const QColor& color, Exposure exposure) {
            return describeRegionColors(test::flat(color), std::array{Region::circle(30, 20, 2)}, Palette::builtIn(),
                                        exposure);
        };

        QVERIFY(colorsOf({240, 120, 40}, Exposure::Leveled) == colorsOf({180, 90, 30}, Exposure::Leveled));
        QVERIFY(colorsOf({240, 120, 40}, Exposure::AsShot) != colorsOf({180, 90, 30}, Exposure::AsShot));
    }
};

QTEST_GUILESS_MAIN(DetectorTest)
#include "DetectorTest.moc"
