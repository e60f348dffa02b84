#include "core/features/Descriptors.h"

#include "core/color/PixelSample.h"
#include "core/features/Sift.h"
#include "core/imaging/Pixels.h"

#include <array>
#include <numbers>

namespace tinct {
namespace {

constexpr float workingSide = 512; ///< Of a 4:3 picture. About what a camera's JPEG has at its cheapest, 1/8 size.
constexpr float longestSide = 2000;
constexpr float largestZoom = 4;

constexpr int colorSampleCount = 64;
constexpr float colorRadius = 6.0F; ///< In units of a region's scale.

/// Points spread evenly over a disk, like the seeds of a sunflower.
std::array<QPointF, colorSampleCount> diskSamples()
{
    constexpr double goldenAngle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    std::array<QPointF, colorSampleCount> samples;
    for (int i = 0; i < colorSampleCount; ++i) {
        const double radius = colorRadius * std::sqrt((i + 0.5) / colorSampleCount);
        samples[i] = radius * QPointF(std::cos(i * goldenAngle), std::sin(i * goldenAngle));
    }
    return samples;
}

} // namespace

QImage workingPicture(const QImage& pixels)
{
    const auto width = static_cast<float>(pixels.width());
    const auto height = static_cast<float>(pixels.height());
    const float zoom = std::min(
        {workingSide * std::sqrt(0.75F / (width * height)), longestSide / std::max(width, height), largestZoom});
    return resized(pixels, (pixels.size() * zoom).expandedTo({1, 1}));
}

Matrix describeColors(const QImage& pixels, std::span<const Region> regions, const Palette& palette)
{
    static const auto samples = diskSamples();
    const auto* origin = pixelRow(pixels, 0);
    const std::ptrdiff_t stride = pixels.bytesPerLine() / static_cast<std::ptrdiff_t>(sizeof(Pixel));
    const int right = pixels.width() - 1;
    const int bottom = pixels.height() - 1;

    const Eigen::Map<const Eigen::RowVectorXf> idf(palette.idf().data(), palette.size());

    Matrix signatures = Matrix::Zero(std::ssize(regions), palette.size());
    for (Eigen::Index row = 0; const Region& region : regions) {
        auto histogram = signatures.row(row++);
        for (const QPointF sample : samples) {
            const auto x = static_cast<int>(region.x + 0.5 + sample.x() * region.ux + sample.y() * region.vx);
            const auto y = static_cast<int>(region.y + 0.5 + sample.x() * region.uy + sample.y() * region.vy);
            const Pixel pixel = origin[std::clamp(y, 0, bottom) * stride + std::clamp(x, 0, right)];
            histogram[palette.indexOf(pixel.color)] += static_cast<float>(pixel.opacity);
        }
        // What makeSignature() does, in place and vectorized, since there are a thousand for each photo.
        histogram = histogram.cwiseProduct(idf).cwiseSqrt();
        histogram *= 1 / std::max(histogram.sum(), 1e-9F);
    }
    return signatures;
}

Descriptors describePicture(const QImage& pixels, const Palette& palette, const DetectorOptions& options)
{
    const QImage picture = workingPicture(pixels);
    const ScaleSpace space(grayPlane(picture));
    Descriptors descriptors{.size = picture.size(), .regions = detectRegions(space, options)};
    descriptors.shapes = describeRegions(space, descriptors.regions);
    descriptors.colors = describeColors(picture, descriptors.regions, palette);
    return descriptors;
}

} // namespace tinct
