#pragma once

#include "core/imaging/Inventory.h"

#include <Eigen/Core>
#include <QImage>
#include <opencv2/core/mat.hpp>

/// Looks at pictures as JPEG does: in planes of luma and chroma, and in blocks of 8 by 8 cosine coefficients.
namespace tinct {

constexpr int dctSide = 8;
using Block = Eigen::Array<float, dctSide, dctSide, Eigen::RowMajor>;

/// Orthonormal, which is also the scale of JPEG's quantization steps.
[[nodiscard]] Block forwardDct(const Block& pixels);
[[nodiscard]] Block inverseDct(const Block& coefficients);

/// The part of a difference between pixels that rounding coefficients to these steps cannot have made.
[[nodiscard]] Block unexplained(const Block& difference, const Block& steps);

/// The block whose corner is at `x`, `y`. Past the edge, the last pixel repeats, as it does in an encoder.
[[nodiscard]] Block blockAt(const cv::Mat_<float>& plane, int x, int y);

/// Calls `use(x, y)` with the corner of each block of a plane.
template <typename Use>
void forEachBlock(cv::Size size, Use use)
{
    for (int y = 0; y < size.height; y += dctSide) {
        for (int x = 0; x < size.width; x += dctSide) {
            use(x, y);
        }
    }
}

/// A sample of a picture: up to `count` by `count` square tiles, spread evenly, that start at multiples of their side.
[[nodiscard]] std::vector<cv::Rect> spreadTiles(cv::Size size, int side, int count);

enum Plane { Luma, BlueChroma, RedChroma, Alpha, PlaneCount };

/// From RGBA of any depth, by the equations of JFIF.
[[nodiscard]] std::array<cv::Mat_<float>, PlaneCount> planesOf(const cv::Mat& rgba);

/// The steps to which a file's coefficients were rounded. They are zero where the file does not state them.
[[nodiscard]] Block quantizationSteps(const Compression& compression, Plane plane);

/// Undoes an EXIF orientation, so that the blocks of an upright picture lie as they did in its file. Any transparency
/// is multiplied into the colors, so that what is hidden does not count.
[[nodiscard]] QImage asStored(const QImage& upright, int orientation);

} // namespace tinct
