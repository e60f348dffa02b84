#include "core/recognition/Foreground.h"

#include "core/color/PixelSample.h"
#include "core/imaging/Pixels.h"
#include "core/numeric/LinearMap.h"

#include <opencv2/imgproc.hpp>

namespace tinct {
namespace {

constexpr int side = 40;
constexpr int pixelCount = side * side;

/// How much each pixel belongs to each of a grid of the picture's own colors. Rows sum to 1.
Matrix colorMemberships(const QImage& small)
{
    constexpr float bandwidth = 12;         // In ΔE.
    constexpr float lightnessWeight = 0.6F; // Shading matters less than hue.
    constexpr int anchorStep = 4;
    Matrix colors(pixelCount, 3);
    Matrix anchors(pixelCount / (anchorStep * anchorStep), 3);
    for (int index = 0, anchor = 0; index < pixelCount; ++index) {
        const Lab lab = toLab(pixelRow(small, index / side)[index % side].color);
        colors.row(index) << lab.l * lightnessWeight / bandwidth, lab.a / bandwidth, lab.b / bandwidth;
        if (index / side % anchorStep == anchorStep / 2 && index % anchorStep == anchorStep / 2) {
            anchors.row(anchor++) = colors.row(index);
        }
    }
    Matrix memberships = LinearMap::closenessTo(anchors).apply(colors);
    for (auto row : memberships.rowwise()) {
        row = (row.array() - row.maxCoeff()).max(-30).exp(); // The floor avoids slow denormal numbers.
        row /= row.sum();
    }
    return memberships;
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
    const Eigen::ArrayXf totals = memberships.colwise().sum();
    // For each pixel, the mean of `belief` over the pixels of like color.
    const auto byColor = [&](const Eigen::ArrayXf& belief) -> Eigen::ArrayXf {
        return memberships * ((memberships.transpose() * belief.matrix()).array() / totals).matrix();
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
