#include "core/recognition/Foreground.h"

#include "core/color/PixelSample.h"
#include "core/imaging/Pixels.h"
#include "core/numeric/Matrix.h"

#include <opencv2/imgproc.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/recognition/Foreground.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// For each column of `colors`, of which there are a multiple of 16, Gaussians of its distances to the columns of
/// `anchors`. Each column of the result sums to 1.
Matrix softAssignments(const Matrix& colors, const Matrix& anchors)
{
    const hn::CappedTag<float, 16> d;
    Matrix shares(anchors.cols(), colors.cols());
    for (Eigen::Index x = 0; x < colors.cols(); x += static_cast<Eigen::Index>(hn::Lanes(d))) {
        auto nearest = hn::Set(d, std::numeric_limits<float>::max());
        for (Eigen::Index anchor = 0; anchor < anchors.cols(); ++anchor) {
            auto distance = hn::Zero(d);
            for (Eigen::Index axis = 0; axis < 3; ++axis) {
                const auto gap = hn::Sub(hn::LoadU(d, &colors(axis, x)), hn::Set(d, anchors(axis, anchor)));
                distance = hn::MulAdd(gap, gap, distance);
            }
            nearest = hn::Min(nearest, distance);
            hn::StoreU(distance, d, &shares(anchor, x));
        }
        auto sum = hn::Zero(d);
        for (Eigen::Index anchor = 0; anchor < anchors.cols(); ++anchor) {
            const auto exponent = hn::Mul(hn::Sub(nearest, hn::LoadU(d, &shares(anchor, x))), hn::Set(d, 0.5F));
            const auto share = hn::Exp(d, hn::Max(exponent, hn::Set(d, -30))); // The floor avoids slow denormals.
            sum = hn::Add(sum, share);
            hn::StoreU(share, d, &shares(anchor, x));
        }
        const auto scale = hn::Div(hn::Set(d, 1), sum);
        for (Eigen::Index anchor = 0; anchor < anchors.cols(); ++anchor) {
            hn::StoreU(hn::Mul(hn::LoadU(d, &shares(anchor, x)), scale), d, &shares(anchor, x));
        }
    }
    return shares;
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(softAssignments);

constexpr int side = 40;
constexpr int pixelCount = side * side;

/// How much each pixel belongs to each of a grid of the picture's own colors: a column a pixel.
Matrix colorMemberships(const QImage& small)
{
    constexpr float bandwidth = 12;         // In ΔE.
    constexpr float lightnessWeight = 0.6F; // Shading matters less than hue.
    constexpr int anchorStep = 4;
    Matrix colors(3, pixelCount);
    Matrix anchors(3, pixelCount / (anchorStep * anchorStep));
    for (int index = 0, anchor = 0; index < pixelCount; ++index) {
        const Lab lab = toLab(pixelRow(small, index / side)[index % side].color);
        colors.col(index) << lab.l * lightnessWeight / bandwidth, lab.a / bandwidth, lab.b / bandwidth;
        if (index / side % anchorStep == anchorStep / 2 && index % anchorStep == anchorStep / 2) {
            anchors.col(anchor++) = colors.col(index);
        }
    }
    return HWY_DYNAMIC_DISPATCH(softAssignments)(colors, anchors);
}

Eigen::ArrayXf centerPrior()
{
    constexpr float deviation = 0.25F; // Of the picture's side.
    constexpr float peak = 0.95F;
    const Eigen::ArrayXf offsets = Eigen::ArrayXf::LinSpaced(side, 0.5F / side - 0.5F, 0.5F - 0.5F / side);
    const Eigen::VectorXf bell = (-0.5F * (offsets / deviation).square()).exp();
    return (peak * bell * bell.transpose()).reshaped();
}

} // namespace

std::vector<float> foregroundWeights(const QImage& pixels, std::span<const Patch> patches)
{
    const Matrix memberships = colorMemberships(resized(pixels, {side, side}));
    const Eigen::ArrayXf totals = memberships.rowwise().sum();
    // For each pixel, the mean of `belief` over the pixels of like color.
    const auto byColor = [&](const Eigen::ArrayXf& belief) -> Eigen::ArrayXf {
        return memberships.transpose() * ((memberships * belief.matrix()).array() / totals).matrix();
    };

    // One round of expectation-maximization sharpens the colors' evidence.
    const Eigen::ArrayXf prior = centerPrior();
    const Eigen::ArrayXf evidence = byColor(prior);
    const Eigen::ArrayXf odds = prior * evidence / prior.mean() * (1 - prior.mean()) / (1 - evidence);
    Eigen::ArrayXf map = byColor(odds / (odds + 1 - prior));
    map = (map / map.maxCoeff()).square();

    cv::Mat plane(side, side, CV_32F, map.data());
    cv::GaussianBlur(plane, plane, {}, 1);
    std::vector<float> weights;
    weights.reserve(patches.size());
    for (const Patch& patch : patches) {
        const QPointF center = patch.area.center() * side;
        weights.push_back(plane.at<float>(static_cast<int>(center.y()), static_cast<int>(center.x())));
    }
    return weights;
}

} // namespace tinct
#endif
