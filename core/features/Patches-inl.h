// Samples affine patches from a scale space, with one region in each SIMD lane. Kernels built on this read like
// scalar code for a single region, need no shuffles, and give the same result at every vector width.
// Like every Highway "-inl.h", it is included once for each instruction set.

#if defined(TINCT_PATCHES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TINCT_PATCHES_INL_H
#undef TINCT_PATCHES_INL_H
#else
#define TINCT_PATCHES_INL_H
#endif

#include "core/features/Region.h"
#include "core/features/ScaleSpace.h"

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <span>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Lanes = hn::Vec<Floats>;
constexpr std::size_t laneCount = hn::MaxLanes(Floats());
using LaneValues = std::array<float, laneCount>;

HWY_INLINE Lanes all(float value)
{
    return hn::Set(Floats(), value);
}

HWY_INLINE LaneValues valuesOf(Lanes lanes)
{
    LaneValues values;
    hn::StoreU(lanes, Floats(), values.data());
    return values;
}

/// A Gaussian weight for each of `Side` positions around the middle. `sigma` is in positions.
template <int Side>
std::array<float, Side> gaussianWindow(float sigma)
{
    std::array<float, Side> weights;
    for (int i = 0; i < Side; ++i) {
        const float distance = (static_cast<float>(i) - (Side - 1) / 2.0F) / sigma;
        weights[i] = std::exp(-0.5F * distance * distance);
    }
    return weights;
}

/// `Side` x `Side` gradients around each of some regions, along the region's own axes.
template <int Side>
class Patches {
public:
    /// Takes up to `laneCount` regions. `step` between samples and `blur` are in units of a region's scale.
    Patches(const ScaleSpace& space, std::span<const Region> regions, float step, float blur)
    {
        enum { X, Y, Ux, Uy, Vx, Vy, Right, Bottom, FieldCount };
        std::array<LaneValues, FieldCount> fields;
        std::array<std::int32_t, laneCount> offsets;
        std::array<std::int32_t, laneCount> strides;
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const Region& region = regions[std::min(lane, regions.size() - 1)];
            const ScaleSpace::Level& level = space.levelNear(blur * region.scale());
            const float zoom = 1 / level.spacing;
            fields[X][lane] = region.x * zoom;
            fields[Y][lane] = region.y * zoom;
            fields[Ux][lane] = region.ux * zoom * step;
            fields[Uy][lane] = region.uy * zoom * step;
            fields[Vx][lane] = region.vx * zoom * step;
            fields[Vy][lane] = region.vy * zoom * step;
            fields[Right][lane] = static_cast<float>(level.width - 1);
            fields[Bottom][lane] = static_cast<float>(level.height - 1);
            offsets[lane] = level.offset;
            strides[lane] = level.stride;
        }
        const auto field = [&](int name) HWY_ATTR { return hn::LoadU(Floats(), fields[name].data()); };
        const auto offset = hn::LoadU(Integers(), offsets.data());
        const auto stride = hn::LoadU(Integers(), strides.data());
        for (int row = 0; row < sampleSide; ++row) {
            const Lanes v = all(static_cast<float>(row) - middle);
            const Lanes rowX = hn::MulAdd(v, field(Vx), field(X));
            const Lanes rowY = hn::MulAdd(v, field(Vy), field(Y));
            for (int column = 0; column < sampleSide; ++column) {
                const Lanes u = all(static_cast<float>(column) - middle);
                const Lanes x = hn::Clamp(hn::MulAdd(u, field(Ux), rowX), all(0), field(Right));
                const Lanes y = hn::Clamp(hn::MulAdd(u, field(Uy), rowY), all(0), field(Bottom));
                m_samples[row][column] = interpolate(space.samples(), offset, stride, x, y);
            }
        }
    }

    [[nodiscard]] Lanes du(int row, int column) const
    {
        return m_samples[row + 1][column + 2] - m_samples[row + 1][column];
    }
    [[nodiscard]] Lanes dv(int row, int column) const
    {
        return m_samples[row + 2][column + 1] - m_samples[row][column + 1];
    }

private:
    using Integers = hn::RebindToSigned<Floats>;
    static constexpr int sampleSide = Side + 2;
    static constexpr float middle = (sampleSide - 1) / 2.0F;

    /// Bilinear. One 32-bit gather fetches a sample together with its right neighbor.
    static HWY_INLINE Lanes interpolate(const std::uint16_t* samples, hn::Vec<Integers> offset,
                                        hn::Vec<Integers> stride, Lanes x, Lanes y)
    {
        const Floats d;
        const Integers di;
        const Lanes left = hn::Floor(x);
        const Lanes top = hn::Floor(y);
        const auto alongRow = [&](hn::Vec<Integers> index) HWY_ATTR {
            const auto pair = hn::GatherOffset(di, reinterpret_cast<const std::int32_t*>(samples), index + index);
            const Lanes first = hn::ConvertTo(d, hn::And(pair, hn::Set(di, 0xFFFF)));
            const Lanes second = hn::ConvertTo(d, hn::And(hn::ShiftRight<16>(pair), hn::Set(di, 0xFFFF)));
            return hn::MulAdd(x - left, second - first, first);
        };
        const auto index = offset + hn::NearestInt(top) * stride + hn::NearestInt(left);
        const Lanes upper = alongRow(index);
        return hn::MulAdd(y - top, alongRow(index + stride) - upper, upper);
    }

    Lanes m_samples[sampleSide][sampleSide];
};

/// The regions from `first` on that fit in one vector.
template <typename T>
std::span<T> batchAt(std::span<T> regions, std::size_t first)
{
    return regions.subspan(first, std::min(laneCount, regions.size() - first));
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
