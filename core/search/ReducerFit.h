#pragma once

#include "core/search/BlockDct.h"
#include "core/search/Resampling.h"

namespace tinct {

struct Geometry {
    AxisMapping across;
    AxisMapping down;
};

/// How `small` lies on `large`, by least squares. They must show the same frame to within a pixel or so of `small`.
[[nodiscard]] Geometry fitGeometry(const cv::Mat& large, const cv::Mat& small);

/// The way of resizing `large` that comes closest to `small`, judged on a sample of its blocks after allowing for these
/// quantization steps. Both pictures are CV_8UC4 and show the same frame, to within a pixel of the small one.
[[nodiscard]] Resampler fitReducer(const cv::Mat& large, const cv::Mat& small, const Block& lumaSteps);

} // namespace tinct
