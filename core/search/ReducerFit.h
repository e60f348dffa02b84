#pragma once

#include "core/search/BlockDct.h"
#include "core/search/Resampling.h"

namespace tinct {

/// The way of resizing `large` that comes closest to `small`, judged on a sample of its blocks after allowing for these
/// quantization steps. Both pictures are CV_8UC4 and show the same frame, to within a pixel of the small one.
[[nodiscard]] Resampler fitReducer(const cv::Mat& large, const cv::Mat& small, const Block& lumaSteps);

} // namespace tinct
