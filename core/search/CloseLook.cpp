#include "core/search/CloseLook.h"

#include "core/features/ScaleSpace.h"
#include "core/imaging/Pixels.h"

#include <opencv2/imgproc.hpp>

namespace tinct {
namespace {

constexpr int tolerance = 36; ///< In gray levels. JPEG at quality 30 stays within it.

cv::Mat grayAt(const QImage& pixels, QSize size)
{
    QImage plane = grayPlane(resized(pixels, size));
    cv::Mat gray;
    cv::Mat(plane.height(), plane.width(), CV_16U, plane.bits(), plane.bytesPerLine())
        .convertTo(gray, CV_8U, 1.0 / 256);
    return gray;
}

/// Each pixel is held against the range of its neighbors in the other picture, since resamplers shift edges a little.
bool straysFrom(const cv::Mat& gray, const cv::Mat& other)
{
    cv::Mat smooth; // A single pixel's ringing or sharpening is not detail.
    cv::GaussianBlur(gray, smooth, {3, 3}, 0.7);
    cv::Mat darkest;
    cv::Mat brightest;
    cv::erode(other, darkest, {});
    cv::dilate(other, brightest, {});
    cv::subtract(darkest, smooth, darkest); // Both saturate at 0.
    cv::subtract(smooth, brightest, brightest);
    return std::max(cv::norm(darkest, cv::NORM_INF), cv::norm(brightest, cv::NORM_INF)) > tolerance;
}

} // namespace

DecodeOptions closeLookOptions()
{
    return {.atLeast = 1900, .atMost = 3000};
}

bool differInDetail(const QImage& first, const QImage& second)
{
    const QSize size = first.size().boundedTo(second.size());
    const cv::Mat firstGray = grayAt(first, size);
    const cv::Mat secondGray = grayAt(second, size);
    return straysFrom(firstGray, secondGray) || straysFrom(secondGray, firstGray);
}

} // namespace tinct
