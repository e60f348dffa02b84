#include "core/features/AffineShape.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/features/AffineShape.cpp"
#include <hwy/foreach_target.h>

#include "core/features/Patches-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {

// Lengths are in units of a region's scale.
constexpr int shapeSide = 11;
constexpr float shapeStep = 1.0F;
constexpr float shapeBlur = 0.7F;
constexpr float shapeWindow = 2.5F;
constexpr float shapeDamping = 0.05F; ///< Keeps a region on a straight edge from stretching without end.
constexpr int shapeRounds = 2;

constexpr int directionSide = 13;
constexpr float directionStep = 0.9F;
constexpr float directionBlur = 1.0F;
constexpr float directionWindow = 2.5F;
constexpr float directionSmoothing = 0.3F; ///< Sigma of the density of gradient directions, in radians.
constexpr int harmonicCount = 6;
constexpr int angleCount = 32;
constexpr float angleStep = 2 * std::numbers::pi_v<float> / angleCount;

/// Multiplies a region's axes by the inverse root of its second-moment matrix, scaled to determinant 1.
void equalize(Region& region, float uu, float uv, float vv)
{
    const float total = uu + vv + 1;
    const float a = uu / total + shapeDamping;
    const float b = uv / total;
    const float c = vv / total + shapeDamping;
    const float root = std::sqrt(a * c - b * b);
    const float norm = 1 / std::sqrt(root * (a + c + 2 * root));
    const float p = (c + root) * norm;
    const float q = -b * norm;
    const float r = (a + root) * norm;
    const auto [x, y, ux, uy, vx, vy] = region;
    region = {x, y, p * ux + q * vx, p * uy + q * vy, q * ux + r * vx, q * uy + r * vy};
}

void adaptAll(const ScaleSpace& space, std::span<Region> regions)
{
    const auto window = gaussianWindow<shapeSide>(shapeWindow / shapeStep);
    for (std::size_t first = 0; first < regions.size(); first += laneCount) {
        const std::span<Region> batch = batchAt(regions, first);
        for (int round = 0; round < shapeRounds; ++round) {
            const Patches<shapeSide> patches(space, batch, shapeStep, shapeBlur);
            Lanes uu = all(0);
            Lanes uv = all(0);
            Lanes vv = all(0);
            for (int row = 0; row < shapeSide; ++row) {
                for (int column = 0; column < shapeSide; ++column) {
                    const Lanes weight = all(window[row] * window[column]);
                    const Lanes du = patches.du(row, column);
                    const Lanes dv = patches.dv(row, column);
                    uu = hn::MulAdd(weight * du, du, uu);
                    uv = hn::MulAdd(weight * du, dv, uv);
                    vv = hn::MulAdd(weight * dv, dv, vv);
                }
            }
            const std::array moments{valuesOf(uu), valuesOf(uv), valuesOf(vv)};
            for (std::size_t lane = 0; lane < batch.size(); ++lane) {
                equalize(batch[lane], moments[0][lane], moments[1][lane], moments[2][lane]);
            }
        }
    }
}

/// The Fourier series of the density of gradient directions. Powers of the unit gradient give it without the
/// arctangents and scattered additions of a histogram.
struct DirectionSeries {
    explicit DirectionSeries(const Patches<directionSide>& patches)
    {
        static const auto window = gaussianWindow<directionSide>(directionWindow / directionStep);
        std::ranges::fill(cosines, all(0));
        std::ranges::fill(sines, all(0));
        for (int row = 0; row < directionSide; ++row) {
            for (int column = 0; column < directionSide; ++column) {
                add(patches.du(row, column), patches.dv(row, column), all(window[row] * window[column]));
            }
        }
    }

    HWY_INLINE void add(Lanes du, Lanes dv, Lanes weight)
    {
        const Lanes length = hn::Sqrt(hn::MulAdd(du, du, hn::MulAdd(dv, dv, all(1))));
        const Lanes twiceCosine = (du + du) / length;
        Lanes cosine[2] = {weight * length, weight * du};
        Lanes sine[2] = {all(0), weight * dv};
        cosines[0] += cosine[0];
#pragma GCC unroll 8
        for (int k = 1; k <= harmonicCount; ++k) { // Chebyshev's recurrence.
            cosines[k] += cosine[k % 2];
            sines[k] += sine[k % 2];
            cosine[1 - k % 2] = hn::MulSub(twiceCosine, cosine[k % 2], cosine[1 - k % 2]);
            sine[1 - k % 2] = hn::MulSub(twiceCosine, sine[k % 2], sine[1 - k % 2]);
        }
    }

    /// The smoothed density at each of `angleCount` angles.
    [[nodiscard]] std::array<LaneValues, angleCount> densities() const
    {
        static const auto circle = [] {
            std::array<float, angleCount> values;
            for (int i = 0; i < angleCount; ++i) {
                values[i] = std::cos(static_cast<float>(i) * angleStep);
            }
            return values;
        }();
        static const auto damping = gaussianWindow<2 * harmonicCount + 1>(1 / directionSmoothing);
        std::array<LaneValues, angleCount> values;
        for (int angle = 0; angle < angleCount; ++angle) {
            Lanes sum = cosines[0] * all(0.5F);
            for (int k = 1; k <= harmonicCount; ++k) {
                const float gain = damping[harmonicCount + k];
                sum = hn::MulAdd(cosines[k], all(gain * circle[k * angle % angleCount]), sum);
                sum = hn::MulAdd(sines[k], all(gain * circle[(k * angle + 3 * angleCount / 4) % angleCount]), sum);
            }
            values[angle] = valuesOf(sum);
        }
        return values;
    }

    Lanes cosines[harmonicCount + 1];
    Lanes sines[harmonicCount + 1];
};

struct Peak {
    float height = 0;
    float angle = 0;
};

std::array<Peak, 2> highestPeaks(const std::array<LaneValues, angleCount>& densities, std::size_t lane)
{
    std::array<Peak, 2> peaks;
    for (int angle = 0; angle < angleCount; ++angle) {
        const float here = densities[angle][lane];
        const float rise = here - densities[(angle + angleCount - 1) % angleCount][lane];
        const float fall = here - densities[(angle + 1) % angleCount][lane];
        if (rise > 0 && fall >= 0 && here > peaks[1].height) {
            peaks[1] = {here, (static_cast<float>(angle) + 0.5F * (rise - fall) / (rise + fall)) * angleStep};
            if (here > peaks[0].height) {
                std::swap(peaks[0], peaks[1]);
            }
        }
    }
    return peaks;
}

void orientAll(const ScaleSpace& space, std::span<const Region> regions, float rivalShare, std::vector<Region>& out)
{
    for (std::size_t first = 0; first < regions.size(); first += laneCount) {
        const std::span<const Region> batch = batchAt(regions, first);
        const auto densities = DirectionSeries({space, batch, directionStep, directionBlur}).densities();
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
            const auto [best, rival] = highestPeaks(densities, lane);
            out.push_back(batch[lane].turned(best.angle));
            if (rival.height > rivalShare * best.height) {
                out.push_back(batch[lane].turned(rival.angle));
            }
        }
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(adaptAll);
HWY_EXPORT(orientAll);

} // namespace

void adaptShapes(const ScaleSpace& space, std::span<Region> regions)
{
    HWY_DYNAMIC_DISPATCH(adaptAll)(space, regions);
}

std::vector<Region> oriented(const ScaleSpace& space, std::span<const Region> regions, float rivalShare)
{
    std::vector<Region> turned;
    HWY_DYNAMIC_DISPATCH(orientAll)(space, regions, rivalShare, turned);
    return turned;
}

} // namespace tinct
#endif
