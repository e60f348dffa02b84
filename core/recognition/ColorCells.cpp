#include "core/recognition/ColorCells.h"

#include "core/color/PixelSample.h"

namespace tinct {
namespace {

template <int Count>
using Values = Eigen::Array<float, 1, Count>;

/// Some values for each color, at 32 levels a channel.
template <int Count>
class ColorTable {
public:
    explicit ColorTable(Values<Count> (*valuesOf)(Rgb))
    {
        const auto level = [](int bits) { return (bits & 31) * 255 / 31; };
        for (int index = 0; index < 1 << 15; ++index) {
            m_values.push_back(valuesOf(toRgb(qRgb(level(index >> 10), level(index >> 5), level(index)))));
        }
    }

    [[nodiscard]] const Values<Count>& operator[](Rgb color) const
    {
        return m_values[(color.r >> 3) << 10 | (color.g >> 3) << 5 | color.b >> 3];
    }

private:
    std::vector<Values<Count>> m_values;
};

/// The sum of `valuesAt(tap)` under half a window.
template <typename ValuesAt>
auto under(const std::array<float, cellSide>& window, ValuesAt valuesAt)
{
    return (window[0] * valuesAt(0) + window[1] * valuesAt(1) + (window[2] * valuesAt(2) + window[3] * valuesAt(3)))
        .eval();
}

/// Averages the values of the pixels' colors over the window of each cell, and beside them their squares if wanted.
template <bool WithSquares, int Count>
[[gnu::flatten]] CellGrid poolColors(const QImage& pixels, const ColorTable<Count>& table)
{
    using Sums = Values<(WithSquares ? 2 : 1) * Count>;
    const int width = pixels.width();
    const QSize cells = pixels.size() / cellSide;
    CellGrid grid{cells.width(), Matrix(cells.width() * cells.height(), Sums::SizeAtCompileTime)};
    // For each column of pixels, its part in the row of cells that has been begun, and in the one before.
    std::vector<Sums> risen(width, Sums::Zero());
    std::vector<Sums> whole(width, Sums::Zero());
    for (int y = 0; y <= cells.height(); ++y) {
        const auto row = [&](int tap) { return pixelRow(pixels, pixelAt(y, tap, pixels.height())); };
        const std::array rows{row(0), row(1), row(2), row(3)};
        for (int x = 0; x < width; ++x) {
            const auto add = [&](int first, auto valuesAt) {
                auto begun = risen[x].template segment<Count>(first);
                whole[x].template segment<Count>(first) = begun + under(fallingWindow, valuesAt);
                begun = under(risingWindow, valuesAt);
            };
            const std::array taps{table[rows[0][x].color], table[rows[1][x].color], table[rows[2][x].color],
                                  table[rows[3][x].color]};
            add(0, [&](int tap) -> const Values<Count>& { return taps[tap]; });
            if constexpr (WithSquares) {
                add(Count, [&](int tap) { return taps[tap].square(); });
            }
        }
        for (int x = 0; x < cells.width() && y > 0; ++x) {
            const auto columns = [&](int cell) {
                return [&whole, cell, width](int tap) -> const Sums& { return whole[pixelAt(cell, tap, width)]; };
            };
            Sums::Map(&grid.cells((y - 1) * cells.width() + x, 0)) =
                under(risingWindow, columns(x)) + under(fallingWindow, columns(x + 1));
        }
    }
    return grid;
}

Values<4> compressedLab(Rgb color)
{
    constexpr float grayChroma = 5;
    const Lab lab = toLab(color);
    const float scale = 0.1F / std::sqrt(chroma(lab) + grayChroma);
    return {lab.l / 100, lab.a * scale, lab.b * scale, 0};
}

Values<nameAndHueSize> namesAndHue(Rgb color)
{
    constexpr float vividChroma = 50;
    Values<nameAndHueSize> values = Values<nameAndHueSize>::Zero();
    std::ranges::copy(ColorNames::builtIn().probabilities(color), values.data());
    const Lab lab = toLab(color);
    const float position = hue(lab) * hueBinCount;
    const auto bin = static_cast<int>(position);
    const float later = position - static_cast<float>(bin);
    values[colorNameCount + bin % hueBinCount] = (1 - later) * chroma(lab) / vividChroma;
    values[colorNameCount + (bin + 1) % hueBinCount] = later * chroma(lab) / vividChroma;
    return values;
}

} // namespace

CellGrid labCells(const QImage& pixels)
{
    static const ColorTable<4> table(compressedLab);
    const CellGrid moments = poolColors<true>(pixels, table);
    CellGrid grid{moments.width, Matrix(moments.cells.rows(), labCellSize)};
    for (Eigen::Index cell = 0; cell < grid.cells.rows(); ++cell) {
        const auto means = Values<4>::Map(&moments.cells(cell, 0));
        const Values<4> deviations = (Values<4>::Map(&moments.cells(cell, 4)) - means.square()).max(0).sqrt();
        Values<channelCount>::Map(&grid.cells(cell, 0)) = means.head<channelCount>();
        Values<channelCount>::Map(&grid.cells(cell, channelCount)) = deviations.head<channelCount>();
    }
    return grid;
}

CellGrid nameAndHueCells(const QImage& pixels)
{
    static const ColorTable<nameAndHueSize> table(namesAndHue);
    return poolColors<false>(pixels, table);
}

} // namespace tinct
