#include "core/recognition/DensePicture.h"

#include "core/imaging/Pixels.h"
#include "core/recognition/ColorCells.h"
#include "core/recognition/Exposure.h"
#include "core/recognition/GradientCells.h"

#include <numbers>

namespace tinct {
namespace {

constexpr int cellsInPatch = patchCells * patchCells;
constexpr int siftSize = cellsInPatch * orientationCount;

template <int Count>
void copyCells(const CellGrid& grid, QPoint corner, bool mirrored, std::span<float> descriptor)
{
    for (int cell = 0; cell < cellsInPatch; ++cell) {
        const int x = mirrored ? patchCells - 1 - cell % patchCells : cell % patchCells;
        std::copy_n(grid.at(corner + QPoint(x, cell / patchCells)).data(), Count,
                    descriptor.data() + std::ptrdiff_t{cell} * Count);
    }
}

template <int Count>
Eigen::Array<float, 1, Count> sumOfCells(const CellGrid& grid, QPoint corner)
{
    Eigen::Array<float, 1, Count> sum = Eigen::Array<float, 1, Count>::Zero();
    for (int cell = 0; cell < cellsInPatch; ++cell) {
        sum += sum.Map(grid.at(corner + QPoint(cell % patchCells, cell / patchCells)).data());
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

        CellGrid gradients = gradientCells(scaled);
        const auto bin = [&](int direction) { return gradients.cells.col(direction); };
        level.rightward = {gradients.width,
                           bin(0) - bin(4) + (bin(1) + bin(7) - bin(3) - bin(5)) / std::numbers::sqrt2_v<float>};
        level.detail = {gradients.width, gradients.cells.leftCols<orientationCount>().rowwise().sum()};
        gradients.cells = gradients.cells.cwiseSqrt();
        const CellGrid brightness{gradients.width, gradients.cells.leftCols(orientationCount)};
        level.gradients = {brightness, withMirroredGradients(brightness)};
        level.opponentGradients = {gradients, withMirroredGradients(gradients)};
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
    return sumOfCells<1>(m_levels[patch.level].detail, patch.cell)[0] / cellsInPatch;
}

void DensePicture::describeShape(Cue cue, const Patch& patch, std::span<float> descriptor) const
{
    const Level& level = m_levels[patch.level];
    const bool mirrored = sumOfCells<1>(level.rightward, patch.cell)[0] < 0;
    if (cue == Cue::ColorLayout) {
        copyCells<labCellSize>(level.colors, patch.cell, mirrored, descriptor);
        return;
    }
    if (cue == Cue::Shape) {
        copyCells<orientationCount>(level.gradients[mirrored], patch.cell, mirrored, descriptor);
    } else {
        copyCells<channelCount * orientationCount>(level.opponentGradients[mirrored], patch.cell, mirrored, descriptor);
    }
    // Faint patches stay short, or their noise would look like texture. This is a gradient of 5% in each cell.
    constexpr float faintness = 0.05F * cellsInPatch;
    auto values = Eigen::VectorXf::Map(descriptor.data(), std::ssize(descriptor));
    values *= 1 / std::sqrt(values.squaredNorm() + faintness);
}

void DensePicture::describeColor(const Patch& patch, std::span<float> descriptor) const
{
    constexpr float weight = 0.35F; // Against shape in early fusion, where it cannot be tuned afterwards (section 3).
    Eigen::Array<float, 1, nameAndHueSize>::Map(descriptor.data()) =
        weight * (sumOfCells<nameAndHueSize>(m_levels[patch.level].names, patch.cell) / cellsInPatch).sqrt();
}

} // namespace tinct
