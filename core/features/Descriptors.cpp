#include "core/features/Descriptors.h"

#include "core/color/PixelSample.h"
#include "core/features/Sift.h"
#include "core/imaging/Pixels.h"

#include <array>
#include <complex>
#include <numbers>

namespace tinct {
namespace {

constexpr float workingSide = 512; ///< Of a 4:3 picture. About what a camera's JPEG has at its cheapest, 1/8 size.
constexpr float longestSide = 2000;
constexpr float largestZoom = 4;

constexpr int colorSampleCount = 64;
constexpr float colorRadius = 6.0F;    ///< In units of a region's scale.
constexpr int leveledBrightness = 140; ///< Of a region's brightest channel, on average.
constexpr int noiseBrightness = 8;     ///< Keeps the noise in a black region from being raised to colors.

using RegionPixels = std::array<Pixel, colorSampleCount>;

/// Points spread evenly over a disk, like the seeds of a sunflower.
std::array<std::complex<float>, colorSampleCount> diskSamples()
{
    constexpr float goldenAngle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    std::array<std::complex<float>, colorSampleCount> samples;
    for (float i = 0; std::complex<float> & sample : samples) {
        sample = std::polar(colorRadius * std::sqrt((i + 0.5F) / colorSampleCount), i * goldenAngle);
        ++i;
    }
    return samples;
}

RegionPixels pixelsIn(const Region& region, const QImage& pixels)
{
    static const auto samples = diskSamples();
    const Pixel* origin = pixelRow(pixels, 0);
    const std::ptrdiff_t stride = pixels.bytesPerLine() / static_cast<std::ptrdiff_t>(sizeof(Pixel));
    const int right = pixels.width() - 1;
    const int bottom = pixels.height() - 1;
    RegionPixels found;
    std::ranges::transform(samples, found.begin(), [&](std::complex<float> sample) {
        const auto x = static_cast<int>(region.x + 0.5F + sample.real() * region.ux + sample.imag() * region.vx);
        const auto y = static_cast<int>(region.y + 0.5F + sample.real() * region.uy + sample.imag() * region.vy);
        return origin[std::clamp(y, 0, bottom) * stride + std::clamp(x, 0, right)];
    });
    return found;
}

void levelExposure(RegionPixels& pixels)
{
    int brightness = noiseBrightness * colorSampleCount;
    for (const Pixel& pixel : pixels) {
        brightness += std::max({pixel.color.r, pixel.color.g, pixel.color.b});
    }
    const int gain = 256 * leveledBrightness * colorSampleCount / brightness;
    const auto leveled = [gain](int value) { return static_cast<std::uint8_t>(std::min(255, value * gain >> 8)); };
    for (auto& [color, opacity] : pixels) {
        color = {leveled(color.r), leveled(color.g), leveled(color.b)};
    }
}

} // namespace

QSize workingSize(QSize size)
{
    const auto width = static_cast<float>(size.width());
    const auto height = static_cast<float>(size.height());
    const float zoom = std::min(
        {workingSide * std::sqrt(0.75F / (width * height)), longestSide / std::max(width, height), largestZoom});
    return (size * zoom).expandedTo({1, 1});
}

QImage workingPicture(const QImage& pixels)
{
    return resized(pixels, workingSize(pixels.size()));
}

Matrix describeRegionColors(const QImage& pixels, std::span<const Region> regions, const Palette& palette,
                            Exposure exposure)
{
    const Eigen::Map<const Eigen::RowVectorXf> idf(palette.idf().data(), palette.size());
    Matrix signatures = Matrix::Zero(std::ssize(regions), palette.size());
    for (Eigen::Index row = 0; const Region& region : regions) {
        RegionPixels found = pixelsIn(region, pixels);
        if (exposure == Exposure::Leveled) {
            levelExposure(found);
        }
        auto histogram = signatures.row(row++);
        for (const auto [color, opacity] : found) {
            histogram[palette.indexOf(color)] += static_cast<float>(opacity);
        }
        // What makeSignature() does, in place and vectorized, since there are a thousand for each photo.
        histogram = histogram.cwiseProduct(idf).cwiseSqrt();
        histogram *= 1 / std::max(histogram.sum(), 1e-9F);
    }
    return signatures;
}

Descriptors describePicture(const QImage& pixels, const Palette& palette, const DetectorOptions& options,
                            Exposure exposure)
{
    return describeUnscaled(workingPicture(pixels), palette, options, exposure);
}

Descriptors describeUnscaled(const QImage& picture, const Palette& palette, const DetectorOptions& options,
                             Exposure exposure)
{
    const ScaleSpace space(grayPlane(picture));
    Descriptors descriptors{.size = picture.size(), .regions = detectRegions(space, options)};
    descriptors.shapes = describeRegions(space, descriptors.regions);
    descriptors.colors = describeRegionColors(picture, descriptors.regions, palette, exposure);
    return descriptors;
}

} // namespace tinct
