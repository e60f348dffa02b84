#include "core/recognition/GradientCells.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/recognition/GradientCells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int mostLanes = patchCells * cellSide; // No picture is narrower.
using Floats = hn::CappedTag<float, mostLanes>;
using Vector = hn::Vec<Floats>;

/// Rows of values with a border all around, and room after each row for whole vectors.
class Plane {
public:
    Plane(int width, int height)
        : m_width(width)
        , m_height(height)
        , m_values(Matrix::Zero(height + 2, width + (cellSide + 1) * mostLanes))
    {
    }

    [[nodiscard]] float* row(int y) { return &m_values(y + 1, cellSide / 2); }

    /// Fills the first ring of the border as if the outermost values were mirrors.
    void reflect()
    {
        for (int y = 0; y < m_height; ++y) {
            row(y)[-1] = row(y)[1];
            row(y)[m_width] = row(y)[m_width - 2];
        }
        m_values.row(0) = m_values.row(2);
        m_values.row(m_height + 1) = m_values.row(m_height - 1);
    }

private:
    int m_width;
    int m_height;
    Matrix m_values;
};

/// A weighted sum of red, green and blue, each from 0 to 1.
void mixChannels(const QImage& pixels, const std::array<float, channelCount>& weights, Plane& plane)
{
    const Floats d;
    const hn::Rebind<std::uint8_t, Floats> bytes;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const int width = pixels.width();
    for (int y = 0; y < pixels.height(); ++y) {
        const std::uint8_t* row = pixels.constScanLine(y);
        for (int next = 0; next < width; next += lanes) {
            const std::ptrdiff_t x = std::min(next, width - lanes);
            hn::Vec<decltype(bytes)> red;
            hn::Vec<decltype(bytes)> green;
            hn::Vec<decltype(bytes)> blue;
            hn::Vec<decltype(bytes)> unused;
            hn::LoadInterleaved4(bytes, row + 4 * x, red, green, blue, unused);
            const auto term = [&](auto levels, float weight) HWY_ATTR {
                return hn::Mul(hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<Floats>(), levels)),
                               hn::Set(d, weight));
            };
            const auto sum = hn::Add(hn::Add(term(red, weights[0]), term(green, weights[1])), term(blue, weights[2]));
            hn::StoreU(hn::Mul(sum, hn::Set(d, 1.0F / 255)), d, plane.row(y) + x);
        }
    }
    plane.reflect();
}

/// With a Gaussian of 0.6 pixels.
void blur(Plane& sharp, QSize size, Plane& blurred)
{
    const Floats d;
    const auto smooth = [d](Vector before, Vector here, Vector after) HWY_ATTR {
        constexpr float side = 0.166379F;
        return hn::MulAdd(hn::Add(before, after), hn::Set(d, side), hn::Mul(here, hn::Set(d, 1 - 2 * side)));
    };
    const auto along = [&](const float* at)
                           HWY_ATTR { return smooth(hn::LoadU(d, at - 1), hn::LoadU(d, at), hn::LoadU(d, at + 1)); };
    for (int y = 0; y < size.height(); ++y) {
        const std::array rows{sharp.row(y - 1), sharp.row(y), sharp.row(y + 1), blurred.row(y)};
        for (int x = 0; x < size.width(); x += static_cast<int>(hn::Lanes(d))) {
            hn::StoreU(smooth(along(rows[0] + x), along(rows[1] + x), along(rows[2] + x)), d, rows[3] + x);
        }
    }
    blurred.reflect();
}

/// Splits gradients between their two nearest directions by the parallelogram rule, which needs no arctangent. The
/// shares that are not positive count as zero.
HWY_INLINE std::array<Vector, orientationCount> sharesOf(Vector dx, Vector dy)
{
    const auto root2 = hn::Set(Floats(), std::numbers::sqrt2_v<float>);
    const auto right = hn::Mul(dx, root2);
    const auto down = hn::Mul(dy, root2);
    return {hn::Sub(dx, hn::Abs(dy)),          hn::Min(right, down),
            hn::Sub(dy, hn::Abs(dx)),          hn::Min(hn::Neg(right), down),
            hn::Sub(hn::Neg(dx), hn::Abs(dy)), hn::Neg(hn::Max(right, down)),
            hn::Sub(hn::Neg(dy), hn::Abs(dx)), hn::Min(right, hn::Neg(down))};
}

/// Pools four rows of pixels, with a row of `risen` and of `pooled` for each direction. They complete the row of cells
/// that was begun in `risen`, which goes to `pooled`, and they begin `cellRow`.
void poolRows(Plane& plane, QSize size, int cellRow, Plane& risen, Plane& pooled)
{
    const Floats d;
    for (int x = 0; x < size.width(); x += static_cast<int>(hn::Lanes(d))) {
        std::array<Vector, orientationCount> falling;
        std::array<Vector, orientationCount> rising;
#pragma GCC unroll 8
        for (int bin = 0; bin < orientationCount; ++bin) {
            falling[bin] = hn::LoadU(d, risen.row(bin) + x);
            rising[bin] = hn::Zero(d);
        }
        for (int tap = 0; tap < cellSide; ++tap) {
            const int y = pixelAt(cellRow, tap, size.height());
            const auto shares =
                sharesOf(hn::Sub(hn::LoadU(d, plane.row(y) + x + 1), hn::LoadU(d, plane.row(y) + x - 1)),
                         hn::Sub(hn::LoadU(d, plane.row(y + 1) + x), hn::LoadU(d, plane.row(y - 1) + x)));
#pragma GCC unroll 8
            for (int bin = 0; bin < orientationCount; ++bin) {
                const auto share = hn::Max(shares[bin], hn::Zero(d));
                falling[bin] = hn::MulAdd(share, hn::Set(d, fallingWindow[tap]), falling[bin]);
                rising[bin] = hn::MulAdd(share, hn::Set(d, risingWindow[tap]), rising[bin]);
            }
        }
#pragma GCC unroll 8
        for (int bin = 0; bin < orientationCount; ++bin) {
            hn::StoreU(falling[bin], d, pooled.row(bin) + x);
            hn::StoreU(rising[bin], d, risen.row(bin) + x);
        }
    }
}

/// For each lane, four more values under half a window.
HWY_INLINE Vector pooledUnder(const float* values, const std::array<float, cellSide>& window)
{
    const Floats d;
    std::array<Vector, cellSide> taps;
    hn::LoadInterleaved4(d, values, taps[0], taps[1], taps[2], taps[3]);
    return hn::Add(hn::MulAdd(taps[0], hn::Set(d, window[0]), hn::Mul(taps[1], hn::Set(d, window[1]))),
                   hn::MulAdd(taps[2], hn::Set(d, window[2]), hn::Mul(taps[3], hn::Set(d, window[3]))));
}

/// Pools a row of a Plane into `count` cells, which take the place of its first values.
void poolColumns(float* row, int count)
{
    const Floats d;
    float* end = row + std::ptrdiff_t{count} * cellSide;
    row[-2] = row[-1] = row[0];
    end[1] = end[0] = end[-1];
    for (std::ptrdiff_t cell = 0; cell < count; cell += static_cast<int>(hn::Lanes(d))) {
        const float* start = row + cell * cellSide - cellSide / 2;
        hn::StoreU(hn::Add(pooledUnder(start, risingWindow), pooledUnder(start + cellSide, fallingWindow)), d,
                   row + cell);
    }
}

void poolGradients(const QImage& pixels, CellGrid& grid)
{
    constexpr std::array<std::array<float, channelCount>, channelCount> toOpponent{
        {{0.299F, 0.587F, 0.114F}, {1, -1, 0}, {0.5F, 0.5F, -1}}};
    const QSize size = pixels.size();
    Plane sharp(size.width(), size.height());
    Plane blurred(size.width(), size.height());
    Plane risen(size.width(), orientationCount);
    Plane pooled(size.width(), orientationCount);
    for (Eigen::Index channel = 0; channel < channelCount; ++channel) {
        mixChannels(pixels, toOpponent[channel], sharp);
        blur(sharp, size, blurred);
        poolRows(blurred, size, 0, risen, pooled);
        for (int y = 0; y < size.height() / cellSide; ++y) {
            poolRows(blurred, size, y + 1, risen, pooled);
            for (int bin = 0; bin < orientationCount; ++bin) {
                poolColumns(pooled.row(bin), grid.width);
            }
            for (int x = 0; x < grid.width; ++x) {
                float* bins = &grid.cells(y * grid.width + x, channel * orientationCount);
#pragma GCC unroll 8
                for (int bin = 0; bin < orientationCount; ++bin) {
                    bins[bin] = pooled.row(bin)[x];
                }
            }
        }
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {

HWY_EXPORT(poolGradients);

CellGrid gradientCells(const QImage& pixels)
{
    const QSize cells = pixels.size() / cellSide;
    CellGrid grid{cells.width(), Matrix(cells.width() * cells.height(), channelCount * orientationCount)};
    HWY_DYNAMIC_DISPATCH(poolGradients)(pixels, grid);
    return grid;
}

} // namespace tinct
#endif
