#include "core/numeric/LinearMap.h"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/LinearMap.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t panelWidth = 32;
using Floats = hn::CappedTag<float, panelWidth / 2>;

/// `Rows` points against one panel, with every sum in a register.
template <std::size_t Rows>
HWY_INLINE void multiplyTile(const float* points, std::size_t pointStride, std::size_t inputs, const float* panel,
                             float* out, std::size_t outStride)
{
    const Floats d;
    const std::size_t lanes = hn::Lanes(d);
    for (std::size_t column = 0; column < panelWidth; column += 2 * lanes) {
        const float* weights = panel + column;
        hn::Vec<Floats> left[Rows];
        hn::Vec<Floats> right[Rows];
#pragma GCC unroll 8
        for (std::size_t row = 0; row < Rows; ++row) {
            left[row] = hn::LoadU(d, weights);
            right[row] = hn::LoadU(d, weights + lanes);
        }
        for (std::size_t input = 0; input < inputs; ++input) {
            weights += panelWidth;
            const auto leftWeights = hn::LoadU(d, weights);
            const auto rightWeights = hn::LoadU(d, weights + lanes);
#pragma GCC unroll 8
            for (std::size_t row = 0; row < Rows; ++row) {
                const auto value = hn::Set(d, points[row * pointStride + input]);
                left[row] = hn::MulAdd(value, leftWeights, left[row]);
                right[row] = hn::MulAdd(value, rightWeights, right[row]);
            }
        }
#pragma GCC unroll 8
        for (std::size_t row = 0; row < Rows; ++row) {
            hn::StoreU(left[row], d, out + row * outStride + column);
            hn::StoreU(right[row], d, out + row * outStride + column + lanes);
        }
    }
}

void multiplyPanel(const float* points, std::size_t rows, std::size_t pointStride, std::size_t inputs,
                   const float* panel, float* out, std::size_t outStride)
{
    constexpr std::size_t tileRows = 6; // Twelve sums, two weights and a value fill AVX2's sixteen registers.
    std::size_t row = 0;
    for (; row + tileRows <= rows; row += tileRows) {
        multiplyTile<tileRows>(points + row * pointStride, pointStride, inputs, panel, out + row * outStride,
                               outStride);
    }
    for (; row < rows; ++row) {
        multiplyTile<1>(points + row * pointStride, pointStride, inputs, panel, out + row * outStride, outStride);
    }
}

/// `count` is a multiple of panelWidth. Where the largest is cannot be predicted, so nothing branches on it.
std::uint32_t positionOfLargest(const float* values, std::size_t count)
{
    const Floats d;
    const auto step = hn::Set(d, static_cast<float>(hn::Lanes(d)));
    auto positions = hn::Iota(d, 0); // Floats count exactly up to 16 million.
    auto best = positions;
    auto largest = hn::LoadU(d, values);
    for (std::size_t i = hn::Lanes(d); i < count; i += hn::Lanes(d)) {
        const auto next = hn::LoadU(d, values + i);
        positions = hn::Add(positions, step);
        best = hn::IfThenElse(hn::Gt(next, largest), positions, best);
        largest = hn::Max(largest, next);
    }
    const auto isLargest = hn::Eq(largest, hn::MaxOfLanes(d, largest));
    const auto last = hn::Set(d, static_cast<float>(count - 1));
    const float first = hn::GetLane(hn::MinOfLanes(d, hn::IfThenElse(isLargest, best, last)));
    return static_cast<std::uint32_t>(first);
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(multiplyPanel);
HWY_EXPORT(positionOfLargest);

constexpr auto panelWidth = static_cast<Eigen::Index>(HWY_STATIC_DISPATCH(panelWidth));
constexpr Eigen::Index blockRows = 96; ///< Points that stay in cache while every panel passes over them.

} // namespace

LinearMap::LinearMap(const MatrixView& weights, std::span<const float> bias)
    : m_outputs(weights.rows())
    , m_panels(Matrix::Zero((m_outputs + panelWidth - 1) / panelWidth, (weights.cols() + 1) * panelWidth))
{
    m_panels.leftCols(panelWidth).setConstant(std::numeric_limits<float>::lowest()); // Padding is never the largest.
    for (Eigen::Index output = 0; output < m_outputs; ++output) {
        float* column = &m_panels(output / panelWidth, output % panelWidth);
        column[0] = bias.empty() ? 0.0F : bias[output];
        for (Eigen::Index input = 0; input < weights.cols(); ++input) {
            column[(input + 1) * panelWidth] = weights(output, input);
        }
    }
}

LinearMap LinearMap::closenessTo(const MatrixView& centers)
{
    const Eigen::VectorXf bias = -0.5F * centers.rowwise().squaredNorm();
    return LinearMap(centers, {bias.data(), static_cast<std::size_t>(bias.size())});
}

void LinearMap::multiply(const MatrixView& points, Matrix& padded) const
{
    padded.resize(points.rows(), m_panels.rows() * panelWidth);
    for (Eigen::Index first = 0; first < points.rows(); first += blockRows) {
        for (Eigen::Index panel = 0; panel < m_panels.rows(); ++panel) {
            HWY_DYNAMIC_DISPATCH(multiplyPanel)
            (points.row(first).data(), std::min(blockRows, points.rows() - first), points.outerStride(), points.cols(),
             m_panels.row(panel).data(), &padded(first, panel * panelWidth), padded.cols());
        }
    }
}

Matrix LinearMap::apply(const MatrixView& points) const
{
    Matrix padded;
    multiply(points, padded);
    if (padded.cols() == m_outputs) {
        return padded;
    }
    return padded.leftCols(m_outputs);
}

std::vector<std::uint32_t> LinearMap::largestOutputs(const MatrixView& points) const
{
    std::vector<std::uint32_t> positions;
    positions.reserve(points.rows());
    Matrix padded;
    for (Eigen::Index first = 0; first < points.rows(); first += blockRows) {
        multiply(points.middleRows(first, std::min(blockRows, points.rows() - first)), padded);
        for (Eigen::Index row = 0; row < padded.rows(); ++row) {
            const auto position = HWY_DYNAMIC_DISPATCH(positionOfLargest)(padded.row(row).data(), padded.cols());
            positions.push_back(position < m_outputs ? position : 0); // Outputs that are not numbers have no largest.
        }
    }
    return positions;
}

} // namespace tinct
#endif
