#include "core/color/Palette.h"

#include "core/base/Installation.h"
#include "core/numeric/KMeans.h"

#include <algorithm>
#include <numeric>

namespace tinct {
namespace {

constexpr std::string_view magic = "TINCTPA1";
constexpr int tableSize = 1 << Palette::cellBits;

std::vector<std::uint16_t> nearestColorTable(std::span<const Lab> colors)
{
    // Stretching the cells over the whole range keeps pure black, white and primaries exact.
    const auto level = [](int bits) { return static_cast<std::uint8_t>(((bits & 63) * 255 + 31) / 63); };
    Matrix cells(tableSize, 3);
    for (int cell = 0; cell < tableSize; ++cell) {
        const Lab lab = toLab({level(cell >> 12), level(cell >> 6), level(cell)});
        cells.row(cell) << lab.l, lab.a, lab.b;
    }
    const auto nearest = nearestCenters(cells, Matrix::Map(&colors.front().l, std::ssize(colors), 3));
    return {nearest.begin(), nearest.end()};
}

Bytes serialize(std::span<const Lab> colors, std::span<const float> idf)
{
    const std::vector<float> equalWeights(colors.size(), 1.0F);
    ByteWriter writer;
    writer.putMagic(magic);
    writer.putArray(colors);
    writer.putArray(idf.empty() ? equalWeights : idf);
    writer.putArray(nearestColorTable(colors));
    return writer.take();
}

} // namespace

Palette::Palette(std::span<const Lab> colors, std::span<const float> idf)
    : Palette(SharedBytes(serialize(colors, idf)))
{
}

Palette::Palette(SharedBytes bytes)
    : m_bytes(std::move(bytes))
{
    ByteReader reader(m_bytes.view(), "The palette");
    reader.expectMagic(magic);
    m_colors = reader.viewArray<Lab>();
    m_idf = reader.viewArray<float>();
    m_table = reader.viewArray<std::uint16_t>();
    reader.require(m_colors.size() <= largestSize && m_idf.size() == m_colors.size() && m_table.size() == tableSize);
    reader.require(std::ranges::all_of(m_colors, [](Lab color) { return color.l > -1 && deltaE(color, {}) < 300; }));
    reader.require(std::ranges::all_of(m_idf, [](float weight) { return weight > 0 && weight < 100; }));
    const auto larger = [](std::uint16_t first, std::uint16_t second) { return std::max(first, second); };
    reader.require(std::accumulate(m_table.data(), m_table.data() + tableSize, std::uint16_t{0}, larger) < size());
}

const Palette& Palette::builtIn()
{
    static const Palette palette(mapFile(resourcePath("palette.bin")));
    return palette;
}

std::uint64_t Palette::fingerprint() const
{
    return hashOf(bytesOf(m_colors)).low ^ hashOf(bytesOf(m_idf)).high;
}

} // namespace tinct
