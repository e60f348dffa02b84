#pragma once

#include "core/features/ScaleSpace.h"

namespace tinct {

/// A blob or saddle: an extremum over position and scale of the determinant of the Hessian.
struct Keypoint {
    float x = 0;
    float y = 0;
    float scale = 0;    ///< Sigma, in pixels.
    float contrast = 0; ///< The root of the scale-normalized determinant, in gray levels out of 255.
};

/// Every keypoint that stands out from noise, placed between samples and levels by a quadratic fit.
[[nodiscard]] std::vector<Keypoint> findKeypoints(const ScaleSpace& space);

} // namespace tinct
