#include "core/features/Sift.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/features/Sift.cpp"
#include <hwy/foreach_target.h>

#include "core/features/Patches-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {

constexpr int cellsPerSide = 4;
constexpr int directionCount = 8;
constexpr int patchSide = 22;
constexpr float samplesPerCell = 5;
constexpr float cellWidth = 4.0F;    ///< In units of a region's scale. Lowe's is 3; more context suits retrieval.
constexpr float patchBlur = 0.5F;    ///< Likewise.
constexpr float windowCells = 2.0F;  ///< Sigma of the Gaussian window, in cells.
constexpr float largestShare = 0.2F; ///< Of a unit descriptor in one bin, against harsh lighting (Lowe 2004).

/// What each row or column of gradients gives to each row or column of cells.
using CellWeights = std::array<std::array<float, patchSide>, cellsPerSide>;

CellWeights cellWeights()
{
    const auto window = gaussianWindow<patchSide>(windowCells * samplesPerCell);
    CellWeights weights;
    for (int cell = 0; cell < cellsPerSide; ++cell) {
        for (int i = 0; i < patchSide; ++i) {
            const float position = (static_cast<float>(i) - (patchSide - 1) / 2.0F) / samplesPerCell;
            const float center = static_cast<float>(cell) - (cellsPerSide - 1) / 2.0F;
            weights[cell][i] = window[i] * std::max(0.0F, 1 - std::abs(position - center));
        }
    }
    return weights;
}

/// Writes a gradient as a sum of the two nearest of eight directions, which needs neither its angle nor its length.
HWY_INLINE void splitByDirection(Lanes du, Lanes dv, Lanes* parts)
{
    const Lanes diagonal = all(std::numbers::sqrt2_v<float>);
#pragma GCC unroll 4
    for (int direction = 0; direction < directionCount; direction += 2) {
        parts[direction] = hn::Max(all(0), du - hn::Abs(dv));
        parts[direction + 1] = hn::Max(all(0), hn::Min(du, dv)) * diagonal;
        const Lanes turned = hn::Neg(du);
        du = dv;
        dv = turned;
    }
}

/// Adds `Count` bins, times `weight`, to `sums`.
template <int Count>
HWY_INLINE void accumulate(const Lanes* bins, float weight, Lanes* sums)
{
    if (weight > 0) {
#pragma GCC unroll 8
        for (int i = 0; i < Count; ++i) {
            sums[i] = hn::MulAdd(all(weight), bins[i], sums[i]);
        }
    }
}

void normalize(std::span<Lanes> bins, float limit)
{
    Lanes squares = all(1e-12F);
    for (const Lanes& bin : bins) {
        squares = hn::MulAdd(bin, bin, squares);
    }
    const Lanes gain = all(1) / hn::Sqrt(squares);
    for (Lanes& bin : bins) {
        bin = hn::Min(bin * gain, all(limit));
    }
}

void describeAll(const ScaleSpace& space, std::span<const Region> regions, float* out)
{
    constexpr int rowSize = cellsPerSide * directionCount;
    const CellWeights weights = cellWeights();
    for (std::size_t first = 0; first < regions.size(); first += laneCount) {
        const std::span<const Region> batch = batchAt(regions, first);
        const Patches<patchSide> patches(space, batch, cellWidth / samplesPerCell, patchBlur);
        Lanes bins[siftSize] = {};
        for (int row = 0; row < patchSide; ++row) {
            Lanes rowBins[rowSize] = {};
            for (int column = 0; column < patchSide; ++column) {
                Lanes parts[directionCount];
                splitByDirection(patches.du(row, column), patches.dv(row, column), parts);
                for (int cell = 0; cell < cellsPerSide; ++cell) {
                    accumulate<directionCount>(parts, weights[cell][column], rowBins + cell * directionCount);
                }
            }
            for (int cell = 0; cell < cellsPerSide; ++cell) {
                accumulate<rowSize>(rowBins, weights[cell][row], bins + cell * rowSize);
            }
        }
        normalize(bins, largestShare);
        normalize(bins, 1);
        for (int bin = 0; bin < siftSize; ++bin) {
            const LaneValues values = valuesOf(bins[bin]);
            for (std::size_t lane = 0; lane < batch.size(); ++lane) {
                out[(first + lane) * siftSize + bin] = values[lane];
            }
        }
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(describeAll);

} // namespace

Matrix describeRegions(const ScaleSpace& space, std::span<const Region> regions)
{
    Matrix descriptors(regions.size(), siftSize);
    HWY_DYNAMIC_DISPATCH(describeAll)(space, regions, descriptors.data());
    return descriptors;
}

void takeRoots(Matrix& descriptors)
{
    for (auto row : descriptors.rowwise()) {
        row = (row * (1 / (row.sum() + 1e-12F))).cwiseSqrt();
    }
}

Matrix mirroredDescriptors(const MatrixView& descriptors)
{
    using HWY_STATIC_DISPATCH(cellsPerSide);
    using HWY_STATIC_DISPATCH(directionCount);
    std::array<int, siftSize> source;
    for (int bin = 0; bin < siftSize; ++bin) {
        const int cell = bin / directionCount;
        const int flippedCell = (cellsPerSide - 1 - cell / cellsPerSide) * cellsPerSide + cell % cellsPerSide;
        source[bin] = flippedCell * directionCount + (directionCount - bin % directionCount) % directionCount;
    }
    return descriptors(Eigen::all, source);
}

} // namespace tinct
#endif
