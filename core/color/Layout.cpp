#include "core/color/Layout.h"

#include <cmath>

namespace tinct {
namespace {

constexpr int side = 8;
constexpr int channels = 3;
constexpr int fullWeight = 8;

struct Cell {
    std::array<int, channels> sums{};
    int opacity = 0;
    int pixels = 0;
};

using Cells = std::array<Cell, std::size_t{side} * side>;

Cells cellsOf(const PixelSample& sample)
{
    Cells cells;
    const Pixel* pixel = sample.pixels.data();
    for (int y = 0; y < sample.height; ++y) {
        for (int column = 0, x = 0; column < side; ++column) {
            Cell& cell = cells[y * side / sample.height * side + column];
            for (const int end = (column + 1) * sample.width / side; x < end; ++x, ++pixel) {
                cell.sums[0] += pixel->color.r * pixel->opacity;
                cell.sums[1] += pixel->color.g * pixel->opacity;
                cell.sums[2] += pixel->color.b * pixel->opacity;
                cell.opacity += pixel->opacity;
                ++cell.pixels;
            }
        }
    }
    return cells;
}

/// Lays out three values for each cell.
template <typename Values>
ColorLayout arrange(const Cells& cells, Values valuesOf)
{
    ColorLayout layout{};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const std::array<float, channels> values = valuesOf(cells[y * side + x]);
            const int block = y / 2 * (side / 2) + x / 2;
            for (int channel = 0; channel < channels; ++channel) {
                layout[y % 2 * 2 + x % 2][block * channels + channel] =
                    static_cast<std::int8_t>(std::lround(values[channel]));
            }
        }
    }
    return layout;
}

std::array<float, channels> meanColor(const Cell& cell)
{
    const auto mean = [&](int channel) {
        return static_cast<std::uint8_t>(cell.opacity == 0 ? 128
                                                           : (cell.sums[channel] + cell.opacity / 2) / cell.opacity);
    };
    const Lab lab = toLab({mean(0), mean(1), mean(2)});
    return {lab.l, lab.a, lab.b};
}

} // namespace

ColorLayout colorLayout(const PixelSample& sample)
{
    return arrange(cellsOf(sample), meanColor);
}

Sketch::Sketch(const PixelSample& painted)
    : m_colors(colorLayout(painted))
{
    m_weights = arrange(cellsOf(painted), [this](const Cell& cell) {
        const int weight = (fullWeight * cell.opacity + 255 * cell.pixels - 1) / (255 * cell.pixels);
        m_coverage += weight * weight;
        return std::array{static_cast<float>(weight), static_cast<float>(weight), static_cast<float>(weight)};
    });
}

float Sketch::similarity(const ColorLayout& layout) const
{
    // The loops have fixed lengths and 16-bit values, which compilers turn into vector code.
    std::array<std::int16_t, 48> blockGaps{};
    int cellError = 0;
    for (std::size_t quarter = 0; quarter < layout.size(); ++quarter) {
        for (std::size_t i = 0; i < blockGaps.size(); ++i) {
            const auto gap =
                static_cast<std::int16_t>((m_colors[quarter][i] - layout[quarter][i]) * m_weights[quarter][i]);
            blockGaps[i] = static_cast<std::int16_t>(blockGaps[i] + gap);
            cellError += gap * gap;
        }
    }
    std::int64_t blockError = 0;
    for (const std::int16_t gap : blockGaps) {
        blockError += std::int64_t{gap} * gap;
    }
    constexpr float cellWeight = 0.1F;
    constexpr float halfwayDeltaE = 25;
    const float error =
        (1 - cellWeight) * static_cast<float>(blockError) / 4 + cellWeight * static_cast<float>(cellError);
    return 1 / (1 + std::sqrt(error / static_cast<float>(m_coverage)) / halfwayDeltaE);
}

} // namespace tinct
