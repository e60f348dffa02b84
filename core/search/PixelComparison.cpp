#include "core/search/PixelComparison.h"

#include "core/features/ScaleSpace.h"
#include "core/imaging/MatView.h"
#include "core/imaging/Pixels.h"
#include "core/search/TransformFit.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace tinct {
namespace {

constexpr double largestSide = 256; ///< A little below a thumbnail, whose compression then hardly shows.
constexpr int blockSide = 12;
constexpr int margin = 3;              ///< Pixels at the edge of the overlap, which filters mix with what lies outside.
constexpr float noise = 1.2F;          ///< In gray levels of band-passed detail: what compression adds.
constexpr float largestGain = 2.5F;    ///< How much an edit may raise or lower local contrast.
constexpr float leastLikeness = 0.75F; ///< Of a block that has not changed.
constexpr float blownOut = 240;        ///< Brightening erases the detail in a block this bright.

QImage zoomed(const QImage& pixels, double zoom)
{
    return resized(pixels, (pixels.size() * std::min(zoom, 1.0)).expandedTo({1, 1}));
}

/// One picture on the grid that both are compared on.
struct Layers {
    explicit Layers(const QImage& pixels)
        : colors(pixels.hasAlphaChannel() ? pixels.convertToFormat(QImage::Format_RGBA8888_Premultiplied) : pixels)
    {
        QImage plane = grayPlane(pixels);
        cv::Mat(plane.height(), plane.width(), CV_16U, plane.bits(), plane.bytesPerLine())
            .convertTo(gray, CV_32F, 1.0 / 256);
        // The finest detail depends on how a picture was resampled, and the coarsest survives a change of viewpoint.
        cv::Mat coarse;
        cv::GaussianBlur(gray, detail, {5, 5}, 0.8);
        cv::GaussianBlur(gray, coarse, {9, 9}, 2.0);
        detail -= coarse;
    }

    QImage colors;
    cv::Mat gray;
    cv::Mat detail;
};

/// The contrast and structure terms of SSIM (Wang et al. 2004), after evening out the contrast within limits.
/// Nothing, if the block has no detail to judge by.
std::optional<float> likenessIn(const cv::Rect& block, const Layers& first, const Layers& second)
{
    float firstEnergy = 1e-6F;
    float secondEnergy = 1e-6F;
    float shared = 0;
    for (int y = block.y; y < block.br().y; ++y) {
        for (int x = block.x; x < block.br().x; ++x) {
            const float a = first.detail.at<float>(y, x);
            const float b = second.detail.at<float>(y, x);
            firstEnergy += a * a;
            secondEnergy += b * b;
            shared += a * b;
        }
    }
    const float floor = noise * noise * static_cast<float>(block.area());
    const Layers& flatter = firstEnergy < secondEnergy ? first : second;
    const bool isUneven = std::max(firstEnergy, secondEnergy) > 2 * std::min(firstEnergy, secondEnergy);
    if (std::max(firstEnergy, secondEnergy) < floor || (isUneven && cv::mean(flatter.gray(block))[0] > blownOut)) {
        return std::nullopt;
    }
    const float gain = std::clamp(std::sqrt(secondEnergy / firstEnergy), 1 / largestGain, largestGain);
    return (2 * shared + floor / 2) / (firstEnergy * gain + secondEnergy / gain + floor / 2);
}

/// How much the first picture's mean color is above the second's, for each channel.
cv::Vec4d colorShiftIn(const cv::Rect& block, const Layers& first, const Layers& second)
{
    std::array<int, 4> sums{}; // cv::mean() takes far longer to start than a block takes to add up.
    for (int y = block.y; y < block.br().y; ++y) {
        const uchar* own = first.colors.constScanLine(y);
        const uchar* other = second.colors.constScanLine(y);
        for (int x = block.x; x < block.br().x; ++x) {
            for (int channel = 0; channel < 4; ++channel) {
                sums[channel] += own[4 * x + channel] - other[4 * x + channel];
            }
        }
    }
    return cv::Vec4d(sums[0], sums[1], sums[2], sums[3]) / block.area();
}

/// `toSecond` takes the grid to the second picture's unit square.
PixelAgreement compareBlocks(const Layers& first, const Layers& second, const QTransform& toSecond)
{
    const QRectF unitSquare(0, 0, 1, 1);
    const QRect area = toSecond.inverted().mapRect(unitSquare).toRect()
                     & first.colors.rect().adjusted(margin, margin, -margin, -margin);
    const int columns = area.width() / blockSide;
    const int rows = area.height() / blockSide;
    const QTransform toUnitSquare = QTransform::fromScale(1.0 / first.colors.width(), 1.0 / first.colors.height());
    std::vector<float> likenesses;
    std::vector<QRectF> changed;
    cv::Vec4d totalShift;
    double worstShift = 0;
    int blockCount = 0;
    for (int index = 0; index < columns * rows; ++index) {
        const auto corner = [&](int column, int row) {
            return cv::Point(area.x() + column * area.width() / columns, area.y() + row * area.height() / rows);
        };
        const cv::Rect block(corner(index % columns, index / columns),
                             corner(index % columns + 1, index / columns + 1));
        const QRectF reach(block.x - margin, block.y - margin, block.width + 2 * margin - 1,
                           block.height + 2 * margin - 1);
        if (!unitSquare.contains(toSecond.mapRect(reach))) {
            continue;
        }
        ++blockCount;
        const cv::Vec4d shift = colorShiftIn(block, first, second);
        for (int channel = 0; channel < 4; ++channel) {
            totalShift[channel] += std::abs(shift[channel]);
            worstShift = std::max(worstShift, std::abs(shift[channel]));
        }
        if (const std::optional<float> likeness = likenessIn(block, first, second)) {
            likenesses.push_back(*likeness);
            if (*likeness < leastLikeness) {
                changed.push_back(toUnitSquare.mapRect(reach));
            }
        }
    }
    if (likenesses.empty()) {
        return {};
    }
    std::ranges::sort(likenesses);
    return {static_cast<int>(likenesses.size()), likenesses[likenesses.size() / 2], std::move(changed),
            static_cast<float>(cv::norm(totalShift, cv::NORM_INF) / blockCount), static_cast<float>(worstShift)};
}

} // namespace

PixelAgreement comparePixels(const QImage& first, const QImage& second, const QTransform& placement)
{
    const double area = std::abs(placement.determinant());
    if (first.isNull() || second.isNull() || !(area > 1e-4 && area < 1e4)) {
        return {};
    }
    if (area > 1.01) { // The grid is that of the picture that shows less.
        const QTransform back = placement.inverted();
        PixelAgreement agreement = comparePixels(second, first, back);
        for (QRectF& block : agreement.changed) {
            block = back.mapRect(block);
        }
        return agreement;
    }
    const double magnification =
        std::sqrt(area * second.width() * second.height() / (static_cast<double>(first.width()) * first.height()));
    const double zoom = std::min({1.0, magnification, largestSide / std::max(first.width(), first.height())});
    const QImage grid = zoomed(first, zoom);
    const QImage source = zoomed(second, zoom / magnification);

    const QTransform map = unitSquareToPixels(grid.size()).inverted() * placement * unitSquareToPixels(source.size());
    QImage warped(grid.size(), source.format());
    cv::warpAffine(matView(source), matView(warped),
                   cv::Matx23d(map.m11(), map.m21(), map.dx(), map.m12(), map.m22(), map.dy()),
                   {grid.width(), grid.height()}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
    return compareBlocks(Layers(grid), Layers(warped), unitSquareToPixels(grid.size()).inverted() * placement);
}

} // namespace tinct
