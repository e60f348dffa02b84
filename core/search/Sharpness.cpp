#include "core/search/Sharpness.h"

#include "core/imaging/MatView.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace tinct {
namespace {

constexpr int tileSide = 16;
constexpr double edgeShare = 0.1; ///< Of the tiles, those with the most coarse detail.

/// The mean squared gradient of each tile, after smoothing.
cv::Mat_<float> gradientEnergy(const cv::Mat& gray, double sigma)
{
    cv::Mat smooth;
    cv::Mat across;
    cv::Mat down;
    cv::GaussianBlur(gray, smooth, {}, sigma);
    cv::Sobel(smooth, across, CV_32F, 1, 0);
    cv::Sobel(smooth, down, CV_32F, 0, 1);
    cv::Mat_<float> tiles;
    cv::resize(across.mul(across) + down.mul(down), tiles,
               {std::max(1, gray.cols / tileSide), std::max(1, gray.rows / tileSide)}, 0, 0, cv::INTER_AREA);
    return tiles;
}

} // namespace

DecodeOptions sharpnessOptions()
{
    return {.atLeast = 1000, .atMost = 1000};
}

float sharpnessOf(const QImage& pixels)
{
    cv::Mat gray;
    cv::cvtColor(matView(pixels), gray, cv::COLOR_RGBA2GRAY);
    gray.convertTo(gray, CV_32F);
    const cv::Mat_<float> fine = gradientEnergy(gray, 0.7);
    const cv::Mat_<float> coarse = gradientEnergy(gray, 2.0);

    std::vector<float> energies(coarse.begin(), coarse.end());
    const auto weakestEdge = energies.begin() + static_cast<std::ptrdiff_t>(edgeShare * double(energies.size()));
    std::ranges::nth_element(energies, weakestEdge, std::greater());
    const cv::Mat isEdge = coarse >= *weakestEdge;
    return static_cast<float>(cv::mean(fine, isEdge)[0] / (cv::mean(coarse, isEdge)[0] + 1));
}

} // namespace tinct
