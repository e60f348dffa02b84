#include "core/search/Difference.h"

#include "core/imaging/MatView.h"
#include "core/imaging/Pixels.h"
#include "core/search/TransformFit.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace tinct {
namespace {

// In levels of the channel that differs most.
constexpr float faintest = 8; ///< Compression alone stays dark.
constexpr float brightest = 72;

const cv::Vec3f glow(255, 176, 32);

QImage zoomed(const QImage& pixels, double zoom)
{
    return resized(pixels, (pixels.size() * zoom).expandedTo({1, 1}));
}

cv::Vec4b shade(const cv::Vec4b& own, const cv::Vec4b& other, bool isShared)
{
    const auto opacityOf = [](const cv::Vec4b& pixel) { return static_cast<float>(pixel[3]) / 255; };
    const float gray = static_cast<float>(qGray(own[0], own[1], own[2])) * opacityOf(own) * (isShared ? 0.4F : 0.12F);
    float gap = static_cast<float>(std::abs(own[3] - other[3]));
    for (int channel = 0; channel < 3; ++channel) {
        gap = std::max(gap, std::abs(own[channel] * opacityOf(own) - other[channel] * opacityOf(other)));
    }
    const float share = isShared ? std::clamp((gap - faintest) / (brightest - faintest), 0.0F, 1.0F) : 0;
    const cv::Vec3b color = cv::Vec3f::all(gray) * (1 - share) + glow * share;
    return {color[0], color[1], color[2], 255};
}

} // namespace

QImage differencePicture(const QImage& first, const QImage& second, const QTransform& placement)
{
    if (first.isNull() || second.isNull() || !placement.isInvertible()) {
        return {};
    }
    // Both are brought to the coarser one's scale, or else the finer one's detail would all count as a difference.
    const double magnification = std::clamp(std::sqrt(std::abs(placement.determinant()) * second.width()
                                                      * second.height() / first.width() / first.height()),
                                            0.01, 100.0);
    QImage result = zoomed(first, std::min(1.0, magnification));
    const QImage source = zoomed(second, std::min(1.0, 1 / magnification));

    const QTransform map = unitSquareToPixels(result.size()).inverted() * placement * unitSquareToPixels(source.size());
    const cv::Matx33d matrix(map.m11(), map.m21(), map.dx(), map.m12(), map.m22(), map.dy(), map.m13(), map.m23(),
                             map.m33());
    const cv::Size size(result.width(), result.height());
    cv::Mat_<cv::Vec4b> other;
    cv::Mat_<std::uint8_t> shared;
    cv::warpPerspective(matView(source), other, matrix, size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                        cv::BORDER_REPLICATE);
    cv::warpPerspective(cv::Mat::ones(source.height(), source.width(), CV_8U), shared, matrix, size,
                        cv::INTER_NEAREST | cv::WARP_INVERSE_MAP);

    result.detach();
    cv::Mat_<cv::Vec4b> own = matView(result);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            own(y, x) = shade(own(y, x), other(y, x), shared(y, x) != 0);
        }
    }
    result.reinterpretAsFormat(QImage::Format_RGBX8888);
    return result;
}

} // namespace tinct
