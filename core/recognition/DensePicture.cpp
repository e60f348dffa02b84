#include "core/recognition/DensePicture.h"

#include "core/imaging/Pixels.h"
#include "core/recognition/ColorCells.h"
#include "core/recognition/Exposure.h"
#include "core/recognition/GradientCells.h"

#include <cstring>
#include <numbers>

namespace tinct {
namespace {

constexpr int cellsInPatch = patchCells * patchCells;
constexpr int siftSize = cellsInPatch * orientationCount;

/// The columns of Level::totals.
enum Total { Rightward, OfBrightness, OfAllChannels, Padding, TotalCount };

CellGrid totalsOf(const CellGrid& gradients)
{
    CellGrid totals{gradients.width, Matrix(gradients.cells.rows(), static_cast<int>(TotalCount))};
    for (Eigen::Index cell = 0; cell < totals.cells.rows(); ++cell) {
        const auto bins =
            Eigen::Array<float, 1, channelCount * orientationCount>::Map(gradients.cells.row(cell).data());
        totals.cells(cell, Rightward) =
            bins[0] - bins[4] + (bins[1] + bins[7] - bins[3] - bins[5]) / std::numbers::sqrt2_v<float>;
        totals.cells(cell, OfBrightness) = bins.head<orientationCount>().sum();
        totals.cells(cell, OfAllChannels) = bins.sum();
        totals.cells(cell, Padding) = 0;
    }
    return totals;
}

/// Calls `copy(values, index)` for each cell of a patch, row by row.
template <typename Copy>
void forEachCell(const CellGrid& grid, QPoint corner, bool mirrored, Copy copy)
{
    const Eigen::Index step = mirrored ? -grid.cells.cols() : grid.cells.cols();
    for (int y = 0; y < patchCells; ++y) {
        const float* first = grid.at(corner + QPoint(mirrored ? patchCells - 1 : 0, y)).data();
        for (Eigen::Index x = 0; x < patchCells; ++x) {
            copy(first + x * step, Eigen::Index{y} * patchCells + x);
        }
    }
}

/// The first `Channels` histograms of each cell, scaled to about unit length by their `total`.
template <int Channels, bool Mirrored>
void copyGradients(const CellGrid& roots, QPoint corner, float total, float* descriptor)
{
    // Faint patches stay short, or their noise would look like texture. This is a gradient of 5% in each cell.
    constexpr float faintness = 0.05F * cellsInPatch;
    constexpr int count = Channels * orientationCount;
    const float scale = 1 / std::sqrt(total + faintness);
    forEachCell(roots, corner, Mirrored, [=](const float* bins, Eigen::Index cell) {
        std::array<float, count> values; // Apart from the descriptor and unrolled, so that compilers vectorize it.
#pragma GCC unroll 24
        for (int bin = 0; bin < count; ++bin) {
            const int direction = bin % orientationCount;
            values[bin] = scale * bins[Mirrored ? bin - direction + mirrorDirection(direction) : bin];
        }
        std::memcpy(descriptor + cell * count, values.data(), sizeof(values));
    });
}

template <int Count>
Eigen::Array<float, 1, Count> sumOfCells(const CellGrid& grid, QPoint corner)
{
    Eigen::Array<float, 1, Count> sum = Eigen::Array<float, 1, Count>::Zero();
    for (int y = 0; y < patchCells; ++y) {
        const float* row = grid.at(corner + QPoint(0, y)).data();
        sum += sum.Map(row) + sum.Map(row + Count) + (sum.Map(row + 2L * Count) + sum.Map(row + 3L * Count));
    }
    return sum;
}

} // namespace

int descriptorSize(Cue cue)
{
    constexpr std::array sizes{siftSize, channelCount * siftSize, labCellSize * cellsInPatch, nameAndHueSize,
                               siftSize + nameAndHueSize};
    return sizes[static_cast<std::size_t>(cue)];
}

DensePicture::DensePicture(const QImage& pixels, bool withColorNames)
    : m_pixels(withStandardExposure(pixels))
{
    for (int index = 0; index < levelCount; ++index) {
        const QImage scaled = resized(m_pixels, cellsAt(m_pixels.size(), index) * cellSide);
        Level& level = m_levels[index];
        level.colors = labCells(scaled);
        if (withColorNames) {
            level.names = nameAndHueCells(scaled);
        }
        level.gradients = gradientCells(scaled);
        level.totals = totalsOf(level.gradients);
        level.gradients.cells = level.gradients.cells.cwiseSqrt();
    }
}

Matrix DensePicture::describe(Cue cue, std::span<const Patch> patches) const
{
    Matrix descriptors(std::ssize(patches), descriptorSize(cue));
    for (Eigen::Index row = 0; row < descriptors.rows(); ++row) {
        const std::span descriptor(descriptors.row(row).data(), descriptors.cols());
        if (cue == Cue::Color) {
            describeColor(patches[row], descriptor);
        } else if (cue == Cue::ShapeAndColor) {
            describeShape(Cue::Shape, patches[row], descriptor.first(siftSize));
            describeColor(patches[row], descriptor.subspan(siftSize));
        } else {
            describeShape(cue, patches[row], descriptor);
        }
    }
    return descriptors;
}

float DensePicture::detailOf(const Patch& patch) const
{
    return sumOfCells<TotalCount>(m_levels[patch.level].totals, patch.cell)[OfBrightness] / cellsInPatch;
}

void DensePicture::describeShape(Cue cue, const Patch& patch, std::span<float> descriptor) const
{
    const Level& level = m_levels[patch.level];
    const auto totals = sumOfCells<TotalCount>(level.totals, patch.cell);
    const bool mirrored = totals[Rightward] < 0;
    if (cue == Cue::ColorLayout) {
        forEachCell(level.colors, patch.cell, mirrored, [&](const float* values, Eigen::Index cell) {
            std::memcpy(&descriptor[cell * labCellSize], values, labCellSize * sizeof(float));
        });
    } else if (cue == Cue::Shape) {
        const auto copy = mirrored ? copyGradients<1, true> : copyGradients<1, false>;
        copy(level.gradients, patch.cell, totals[OfBrightness], descriptor.data());
    } else {
        const auto copy = mirrored ? copyGradients<channelCount, true> : copyGradients<channelCount, false>;
        copy(level.gradients, patch.cell, totals[OfAllChannels], descriptor.data());
    }
}

void DensePicture::describeColor(const Patch& patch, std::span<float> descriptor) const
{
    constexpr float weight = 0.35F; // Against shape in early fusion, where it cannot be tuned afterwards (section 3).
    Eigen::Array<float, 1, nameAndHueSize>::Map(descriptor.data()) =
        weight * (sumOfCells<nameAndHueSize>(m_levels[patch.level].names, patch.cell) / cellsInPatch).sqrt();
}

} // namespace tinct
