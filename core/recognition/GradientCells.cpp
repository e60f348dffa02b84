#include "core/recognition/GradientCells.h"

#include "core/imaging/MatView.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/recognition/GradientCells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Splits each gradient between the two nearest directions by the parallelogram rule, which needs no arctangent: a
/// direction's share is the smaller of two linear functions of the gradient, if that is positive.
void addOrientations(const float* dx, const float* dy, int count, float weight, float* sums)
{
    constexpr float r = std::numbers::sqrt2_v<float>;
    static constexpr float firstX[orientationCount] = {1, r, 1, 0, -1, -r, -1, 0};
    static constexpr float firstY[orientationCount] = {-1, 0, 1, r, 1, 0, -1, -r};
    static constexpr float secondX[orientationCount] = {1, 0, -1, -r, -1, 0, 1, r};
    static constexpr float secondY[orientationCount] = {1, r, 1, 0, -1, -r, -1, 0};
    const hn::CappedTag<float, orientationCount> d;
    const auto weights = hn::Set(d, weight);
    for (std::size_t bin = 0; bin < orientationCount; bin += hn::Lanes(d)) {
        const auto ax = hn::LoadU(d, firstX + bin);
        const auto ay = hn::LoadU(d, firstY + bin);
        const auto bx = hn::LoadU(d, secondX + bin);
        const auto by = hn::LoadU(d, secondY + bin);
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            const auto x = hn::Set(d, dx[i]);
            const auto y = hn::Set(d, dy[i]);
            const auto share = hn::Min(hn::MulAdd(ax, x, hn::Mul(ay, y)), hn::MulAdd(bx, x, hn::Mul(by, y)));
            float* sum = sums + i * orientationCount + bin;
            hn::StoreU(hn::MulAdd(hn::Max(share, hn::Zero(d)), weights, hn::LoadU(d, sum)), d, sum);
        }
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(addOrientations);

cv::Mat opponentPlanes(const QImage& pixels)
{
    constexpr double blur = 0.6; // In pixels.
    const cv::Matx33f toOpponent(0.299F, 0.587F, 0.114F, 1, -1, 0, 0.5F, 0.5F, -1);
    cv::Mat colors;
    cv::cvtColor(matView(pixels), colors, cv::COLOR_RGBA2RGB);
    colors.convertTo(colors, CV_32F, 1.0 / 255);
    cv::Mat planes;
    cv::transform(colors, planes, toOpponent);
    cv::GaussianBlur(planes, colors, {3, 3}, blur);
    return colors;
}

} // namespace

CellGrid gradientCells(const QImage& pixels)
{
    const cv::Mat planes = opponentPlanes(pixels);
    cv::Mat dx;
    cv::Mat dy;
    cv::Sobel(planes, dx, CV_32F, 1, 0, 1);
    cv::Sobel(planes, dy, CV_32F, 0, 1, 1);
    return poolIntoCells<channelCount * orientationCount>(pixels.size(), [&](int y, float weight, float* sums) {
        HWY_DYNAMIC_DISPATCH(addOrientations)(dx.ptr<float>(y), dy.ptr<float>(y), dx.cols * channelCount, weight, sums);
    });
}

CellGrid withMirroredGradients(const CellGrid& grid)
{
    CellGrid mirrored = grid;
    for (Eigen::Index first = 0; first < grid.cells.size(); first += orientationCount) {
        float* bins = mirrored.cells.data() + first;
        std::swap(bins[0], bins[4]);
        std::swap(bins[1], bins[3]);
        std::swap(bins[5], bins[7]);
    }
    return mirrored;
}

} // namespace tinct
#endif
