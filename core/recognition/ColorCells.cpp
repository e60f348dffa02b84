#include "core/recognition/ColorCells.h"

#include "core/color/PixelSample.h"

namespace tinct {
namespace {

/// `Count` values for each color, at 32 levels a channel.
template <int Count>
class ColorTable {
public:
    using Values = Eigen::Array<float, 1, Count>;

    explicit ColorTable(Values (*valuesOf)(Rgb))
    {
        const auto level = [](int bits) { return (bits & 31) * 255 / 31; };
        for (int index = 0; index < 1 << 15; ++index) {
            m_values.push_back(valuesOf(toRgb(qRgb(level(index >> 10), level(index >> 5), level(index)))));
        }
    }

    [[nodiscard]] CellGrid pool(const QImage& pixels) const
    {
        return poolIntoCells<Count>(pixels.size(), [&](int y, float weight, float* sums) {
            for (const Pixel& pixel : std::span(pixelRow(pixels, y), pixels.width())) {
                const Rgb color = pixel.color;
                Values::Map(sums) += weight * m_values[(color.r >> 3) << 10 | (color.g >> 3) << 5 | color.b >> 3];
                sums += Count;
            }
        });
    }

private:
    std::vector<Values> m_values;
};

/// The coordinates, and then their squares.
ColorTable<8>::Values compressedLab(Rgb color)
{
    constexpr float grayChroma = 5;
    const Lab lab = toLab(color);
    const float scale = 0.1F / std::sqrt(chroma(lab) + grayChroma);
    const Eigen::Array<float, 1, 4> point{lab.l / 100, lab.a * scale, lab.b * scale, 0};
    return (ColorTable<8>::Values() << point, point.square()).finished();
}

ColorTable<nameAndHueSize>::Values namesAndHue(Rgb color)
{
    constexpr float vividChroma = 50;
    ColorTable<nameAndHueSize>::Values values = ColorTable<nameAndHueSize>::Values::Zero();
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
    static const ColorTable<8> table(compressedLab);
    const CellGrid moments = table.pool(pixels);
    const auto means = moments.cells.leftCols<channelCount>().array();
    CellGrid grid{moments.width, Matrix(means.rows(), labCellSize)};
    grid.cells << means, (moments.cells.middleCols<channelCount>(4).array() - means.square()).max(0).sqrt();
    return grid;
}

CellGrid nameAndHueCells(const QImage& pixels)
{
    static const ColorTable<nameAndHueSize> table(namesAndHue);
    return table.pool(pixels);
}

} // namespace tinct
