#include "core/search/BlockDct.h"

#include <QTransform>
#include <opencv2/core.hpp>

#include <numbers>

namespace tinct {
namespace {

using Basis = Eigen::Matrix<float, dctSide, dctSide, Eigen::RowMajor>;

const Basis& basis()
{
    static const Basis cosines = Basis::NullaryExpr([](Eigen::Index frequency, Eigen::Index x) {
        const double angle = std::numbers::pi * static_cast<double>(frequency * (2 * x + 1)) / (2 * dctSide);
        return static_cast<float>(std::sqrt((frequency == 0 ? 1.0 : 2.0) / dctSide) * std::cos(angle));
    });
    return cosines;
}

} // namespace

Block forwardDct(const Block& pixels)
{
    const Basis columns = basis().lazyProduct(pixels.matrix());
    return columns.lazyProduct(basis().transpose());
}

Block inverseDct(const Block& coefficients)
{
    const Basis columns = basis().transpose().lazyProduct(coefficients.matrix());
    return columns.lazyProduct(basis());
}

Block unexplained(const Block& difference, const Block& steps)
{
    const Block coefficients = forwardDct(difference);
    return inverseDct(coefficients - coefficients.min(steps / 2).max(-steps / 2));
}

Block blockAt(const cv::Mat_<float>& plane, int x, int y)
{
    Block block;
    for (int row = 0; row < dctSide; ++row) {
        const float* line = plane[std::min(y + row, plane.rows - 1)];
        for (int column = 0; column < dctSide; ++column) {
            block(row, column) = line[std::min(x + column, plane.cols - 1)];
        }
    }
    return block;
}

std::vector<cv::Rect> spreadTiles(cv::Size size, int side, int count)
{
    const int columns = std::max(1, size.width / side);
    const int rows = std::max(1, size.height / side);
    const int across = std::min(count, columns);
    const int down = std::min(count, rows);
    std::vector<cv::Rect> tiles;
    for (int i = 0; i < across * down; ++i) {
        const cv::Point corner((2 * (i % across) + 1) * columns / (2 * across),
                               (2 * (i / across) + 1) * rows / (2 * down));
        tiles.push_back(cv::Rect(corner * side, cv::Size(side, side)) & cv::Rect({}, size));
    }
    return tiles;
}

std::array<cv::Mat_<float>, PlaneCount> planesOf(const cv::Mat& rgba)
{
    static const cv::Matx44f toPlanes(0.299F, 0.587F, 0.114F, 0,       //
                                      -0.168736F, -0.331264F, 0.5F, 0, //
                                      0.5F, -0.418688F, -0.081312F, 0, //
                                      0, 0, 0, 1);
    cv::Mat pixels;
    rgba.convertTo(pixels, CV_32F);
    cv::transform(pixels, pixels, toPlanes);
    std::array<cv::Mat, PlaneCount> planes;
    cv::split(pixels, planes.data());
    return {planes[Luma], planes[BlueChroma], planes[RedChroma], planes[Alpha]};
}

Block quantizationSteps(const Compression& compression, Plane plane)
{
    if (compression.kind == Compression::Kind::Lossless || plane == Alpha) {
        return Block::Zero();
    }
    const auto& steps = plane == Luma ? compression.lumaSteps : compression.chromaSteps;
    return Eigen::Map<const Eigen::Array<std::uint16_t, dctSide, dctSide, Eigen::RowMajor>>(steps.data()).cast<float>();
}

QImage asStored(const QImage& upright, int orientation)
{
    QImage pixels =
        upright.hasAlphaChannel() ? upright.convertToFormat(QImage::Format_RGBA8888_Premultiplied) : upright;
    if (orientation >= 5) {
        pixels = pixels.transformed(QTransform().rotate(-90));
    }
    return std::move(pixels).mirrored(orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8,
                                      orientation == 3 || orientation == 4 || orientation == 5 || orientation == 8);
}

} // namespace tinct
