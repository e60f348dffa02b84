#pragma once

#include <opencv2/core/mat.hpp>

#include <vector>

namespace tinct {

/// One of the ways in which programs resize a picture. OpenCV has few of them, and none that averages when it shrinks
/// except the box, so checking what another program may have done takes our own.
struct ResamplingFilter {
    enum class Kernel : std::uint8_t { Box, Area, Triangle, Mitchell, CatmullRom, SharpCubic, Lanczos2, Lanczos3 };

    Kernel kernel = Kernel::Lanczos3;
    bool isWidened = true;         ///< Whether the kernel grows with the reduction, as it must to prevent aliasing.
    float blur = 1;                ///< Widens it further.
    bool clipsBetweenAxes = false; ///< Whether overshoot is cut off after the first pass too, as Pillow does.
};

/// How one axis of a target picture lies on its source: target position x is source position `offset + scale * x`,
/// both measured from the picture's edge.
struct AxisMapping {
    double scale = 1;
    double offset = 0;

    [[nodiscard]] AxisMapping inverted() const { return {1 / scale, -offset / scale}; }
};

/// Resizes parts of a picture of type CV_8UC4, which must outlive it.
class Resampler {
public:
    Resampler(const cv::Mat& source, ResamplingFilter filter, AxisMapping across, AxisMapping down);

    /// That part of the target, as CV_32FC4 within 0 to 255.
    [[nodiscard]] cv::Mat operator()(const cv::Rect& area) const;

private:
    const cv::Mat& m_source;
    ResamplingFilter m_filter;
    AxisMapping m_across;
    AxisMapping m_down;
};

} // namespace tinct
