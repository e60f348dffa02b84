#include "core/evaluation/Gist.h"

#include "core/imaging/MatView.h"
#include "core/imaging/Pixels.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace tinct::evaluation {
namespace {

using std::numbers::pi;

constexpr int side = 64;
constexpr int gridSide = 4;
constexpr std::array directionsByScale{8, 8, 4};
constexpr double finestFrequency = 0.3; ///< Cycles a pixel.
constexpr double scaleStep = 1.85;
constexpr double surround = 3; ///< Sigma in pixels of what contrast is judged against: a cut at 4 cycles a picture.
constexpr double leastContrast = 0.2; ///< Keeps the noise in flat areas from being raised.

/// A one-sided transfer function, so that the size of the complex response does not depend on phase.
cv::Mat2f gaborFilter(double frequency, int direction, int directionCount)
{
    const auto signedFrequency = [](int index) { return std::remainder(static_cast<double>(index) / side, 1.0); };
    cv::Mat2f filter(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double u = signedFrequency(x);
            const double v = signedFrequency(y);
            const double offBand = std::hypot(u, v) / frequency - 1;
            const double offAngle =
                std::remainder(std::atan2(v, u) + pi * direction / directionCount, 2 * pi) * directionCount;
            filter(y, x) =
                cv::Vec2f::all(static_cast<float>(std::exp(-3.5 * offBand * offBand - pi / 32 * offAngle * offAngle)));
        }
    }
    return filter;
}

std::vector<cv::Mat2f> gaborFilters()
{
    std::vector<cv::Mat2f> filters;
    for (double frequency = finestFrequency; const int count : directionsByScale) {
        for (int direction = 0; direction < count; ++direction) {
            filters.push_back(gaborFilter(frequency, direction, count));
        }
        frequency /= scaleStep;
    }
    return filters;
}

cv::Mat blurred(const cv::Mat& plane)
{
    cv::Mat result;
    cv::GaussianBlur(plane, result, {}, surround);
    return result;
}

std::vector<cv::Mat> evenedChannels(const QImage& pixels)
{
    const QImage square = resized(pixels, {side, side});
    cv::Mat levels;
    matView(square).convertTo(levels, CV_32F, 1, 1);
    cv::log(levels, levels);
    std::vector<cv::Mat> channels;
    cv::split(levels - blurred(levels), channels);
    channels.pop_back();

    const cv::Mat mean = (channels[0] + channels[1] + channels[2]) / 3;
    cv::Mat contrast;
    cv::sqrt(blurred(mean.mul(mean)), contrast);
    for (cv::Mat& channel : channels) {
        channel /= contrast + leastContrast;
    }
    return channels;
}

} // namespace

std::vector<float> colorGist(const QImage& pixels)
{
    static const std::vector<cv::Mat2f> filters = gaborFilters();
    std::vector<float> gist;
    cv::Mat spectrum;
    cv::Mat response;
    std::array<cv::Mat, 2> parts;
    cv::Mat1f strength;
    cv::Mat1f cells;
    for (const cv::Mat& channel : evenedChannels(pixels)) {
        cv::dft(channel, spectrum, cv::DFT_COMPLEX_OUTPUT);
        for (const cv::Mat2f& filter : filters) {
            cv::idft(spectrum.mul(filter), response, cv::DFT_SCALE);
            cv::split(response, parts.data());
            cv::magnitude(parts[0], parts[1], strength);
            cv::resize(strength, cells, {gridSide, gridSide}, 0, 0, cv::INTER_AREA);
            gist.insert(gist.end(), cells.begin(), cells.end());
        }
    }
    return gist;
}

} // namespace tinct::evaluation
