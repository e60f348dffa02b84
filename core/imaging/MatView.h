#pragma once

#include <QImage>
#include <opencv2/core/mat.hpp>

namespace tinct {

/// A picture's pixels as CV_8UC4 in RGBA order, without a copy. It is for reading, while `pixels` lives.
[[nodiscard]] inline cv::Mat matView(const QImage& pixels)
{
    return {pixels.height(), pixels.width(), CV_8UC4, const_cast<uchar*>(pixels.constBits()),
            static_cast<std::size_t>(pixels.bytesPerLine())};
}

} // namespace tinct
