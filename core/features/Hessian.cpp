#include "core/features/Hessian.h"

#include <Eigen/LU>

#include <array>
#include <cmath>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/features/Hessian.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;

/// `gain` times the determinant of the Hessian, for all of a row but its two ends.
void responseRow(const std::uint16_t* row, int stride, int width, float gain, float* out)
{
    const Floats d;
    const hn::RebindToSigned<Floats> di;
    for (int x = 1; x < width - 1; x += static_cast<int>(hn::Lanes(d))) {
        const auto at = [&](int offset) HWY_ATTR {
            return hn::PromoteTo(di, hn::LoadU(hn::Rebind<std::uint16_t, Floats>(), row + x + offset));
        };
        const auto twice = hn::ShiftLeft<1>(at(0));
        const auto xx = hn::ConvertTo(d, at(-1) + at(1) - twice);
        const auto yy = hn::ConvertTo(d, at(-stride) + at(stride) - twice);
        const auto xy =
            hn::ConvertTo(d, at(stride + 1) + at(-stride - 1) - at(stride - 1) - at(1 - stride)) * hn::Set(d, 0.25F);
        hn::StoreU(hn::NegMulAdd(xy, xy, xx * yy) * hn::Set(d, gain), d, out + x);
    }
}

/// Lists the columns at which the middle of nine rows (three levels of three) is farther from zero than `threshold`
/// and than its 26 neighbors. Returns their number.
int findExtrema(const float* const* rows, int width, float threshold, std::int32_t* columns)
{
    const Floats d;
    const hn::RebindToSigned<Floats> di;
    int count = 0;
    for (int x = 2; x < width - 2; x += static_cast<int>(hn::Lanes(d))) {
        const auto center = hn::LoadU(d, rows[4] + x);
        const auto sign = hn::And(center, hn::SignBit(d));
        const auto at = [&](int row, int dx) HWY_ATTR { return hn::Xor(hn::LoadU(d, rows[row] + x + dx), sign); };
        const auto largestIn = [&](int row) HWY_ATTR { return hn::Max(hn::Max(at(row, -1), at(row, 0)), at(row, 1)); };
        auto rival = hn::Max(hn::Max(at(4, -1), at(4, 1)), hn::Set(d, threshold));
        rival = hn::Max(hn::Max(largestIn(3), largestIn(5)), rival);
        rival = hn::Max(hn::Max(largestIn(1), largestIn(7)), rival);
        if (hn::AllFalse(d, hn::Gt(hn::Abs(center), rival))) {
            continue;
        }
        rival = hn::Max(hn::Max(hn::Max(largestIn(0), largestIn(2)), hn::Max(largestIn(6), largestIn(8))), rival);
        const auto found = hn::And(hn::Gt(hn::Abs(center), rival), hn::FirstN(d, width - 2 - x));
        count += static_cast<int>(hn::CompressStore(hn::Iota(di, x), hn::RebindMask(di, found), di, columns + count));
    }
    return count;
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(responseRow);
HWY_EXPORT(findExtrema);

constexpr float faintestContrast = 0.4F; ///< Low enough for fog and dusk, and above the steps in a JPEG's clear sky.
constexpr float samplesPerGrayLevel = 256;

/// Three rows of responses in each of three levels.
using Neighborhood = std::array<const float*, 9>;

/// From an extremum to the peak of the quadratic through its neighbors, in columns, rows and levels.
Eigen::Vector3f offsetToPeak(const Neighborhood& rows, int x)
{
    const auto at = [&](int dx, int dy, int ds) { return rows[4 + dy + 3 * ds][x + dx]; };
    const float twice = 2 * at(0, 0, 0);
    const float xy = (at(1, 1, 0) + at(-1, -1, 0) - at(1, -1, 0) - at(-1, 1, 0)) / 4;
    const float xs = (at(1, 0, 1) + at(-1, 0, -1) - at(1, 0, -1) - at(-1, 0, 1)) / 4;
    const float ys = (at(0, 1, 1) + at(0, -1, -1) - at(0, 1, -1) - at(0, -1, 1)) / 4;
    const Eigen::Matrix3f curvature{{at(1, 0, 0) + at(-1, 0, 0) - twice, xy, xs},
                                    {xy, at(0, 1, 0) + at(0, -1, 0) - twice, ys},
                                    {xs, ys, at(0, 0, 1) + at(0, 0, -1) - twice}};
    const Eigen::Vector3f descent{(at(-1, 0, 0) - at(1, 0, 0)) / 2, (at(0, -1, 0) - at(0, 1, 0)) / 2,
                                  (at(0, 0, -1) - at(0, 0, 1)) / 2};
    const Eigen::Vector3f offset = curvature.inverse() * descent;
    // Along a ridge the joint fit runs away, while a fit along each axis stays within half a sample.
    return (offset.array().abs() < 1).all() ? offset : descent.cwiseQuotient(curvature.diagonal());
}

/// Responses are kept for three rows at a time, so that a whole octave is searched within the first-level cache.
void searchOctave(const ScaleSpace& space, int octave, std::vector<Keypoint>& keypoints)
{
    const ScaleSpace::Level& shape = space.level(octave, 0);
    std::vector<float> responses(static_cast<std::size_t>(shape.stride) * 3 * ScaleSpace::levelsPerOctave);
    const auto responsesAt = [&](int step, int y) { return responses.data() + (step * 3 + y % 3) * shape.stride; };
    std::vector<std::int32_t> columns(shape.stride);

    for (int newest = 1; newest < shape.height - 1; ++newest) {
        for (int step = 0; step < ScaleSpace::levelsPerOctave; ++step) {
            const ScaleSpace::Level& level = space.level(octave, step);
            const float sigma = level.blur / level.spacing;
            const float gain = sigma * sigma / samplesPerGrayLevel;
            HWY_DYNAMIC_DISPATCH(responseRow)
            (space.row(level, newest), level.stride, level.width, gain * gain, responsesAt(step, newest));
        }
        const int y = newest - 1;
        for (int step = 1; y >= 2 && step <= ScaleSpace::stepsPerOctave; ++step) {
            Neighborhood rows;
            for (int i = 0; i < 9; ++i) {
                rows[i] = responsesAt(step + i / 3 - 1, y + i % 3 - 1);
            }
            const int count = HWY_DYNAMIC_DISPATCH(findExtrema)(rows.data(), shape.width,
                                                                faintestContrast * faintestContrast, columns.data());
            for (int i = 0; i < count; ++i) {
                const Eigen::Vector3f offset = offsetToPeak(rows, columns[i]);
                keypoints.push_back(
                    {(static_cast<float>(columns[i]) + offset.x()) * shape.spacing,
                     (static_cast<float>(y) + offset.y()) * shape.spacing,
                     space.level(octave, step).blur * std::exp2(offset.z() / ScaleSpace::stepsPerOctave),
                     std::sqrt(std::abs(rows[4][columns[i]]))});
            }
        }
    }
}

} // namespace

std::vector<Keypoint> findKeypoints(const ScaleSpace& space)
{
    std::vector<Keypoint> keypoints;
    for (int octave = 0; octave < space.octaveCount(); ++octave) {
        searchOctave(space, octave, keypoints);
    }
    return keypoints;
}

} // namespace tinct
#endif
