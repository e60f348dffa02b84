#include "core/imaging/codecs/HevcTiles.h"

#include "core/base/Parallel.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/codecs/HevcPicture.h"

#include <algorithm>

namespace tinct {
namespace {

using Item = HeifContainer::Item;

bool isAlpha(const Item& item)
{
    const ByteView kind = item.property("auxC");
    return contains(kind, "auxid:1\0"sv) || contains(kind, "auxiliary:alpha");
}

bool isOrdinary(const HeifContainer& file)
{
    const auto isPlainTile = [&](std::uint32_t id) {
        const Item& tile = file.item(id);
        return tile.type == "hvc1" && tile.property("clap").empty() && !tile.isTurned();
    };
    const Item& primary = file.primary();
    return (primary.type == "hvc1"
            || (primary.type == "grid" && std::ranges::all_of(primary.targetsOf("dimg"), isPlainTile)))
        && primary.property("clap").empty()
        && std::ranges::none_of(file.items(), [](const auto& entry) { return isAlpha(entry.second); });
}

/// The item's turns and mirrors (ISO/IEC 23008-12, 6.5.10 and 6.5.12) as one orientation of EXIF's.
int orientationOf(const Item& item)
{
    // Any of them comes to a mirror from left to right or none, followed by some quarter turns clockwise.
    constexpr std::array<std::array<int, 4>, 2> orientations{{{1, 6, 3, 8}, {2, 7, 4, 5}}};
    unsigned mirrors = 0;
    unsigned turns = 0;
    for (const auto& [type, content] : item.properties) {
        if (type == "irot") {
            turns -= unsigned(FieldReader(content).number(1));
        } else if (type == "imir") {
            const bool swapsTopAndBottom = FieldReader(content).number(1) % 2 == 0;
            turns = (swapsTopAndBottom ? 2 : 0) - turns;
            ++mirrors;
        }
    }
    return orientations[mirrors % 2][turns % 4];
}

QSize statedSize(const Item& item)
{
    FieldReader fields(item.property("ispe"));
    fields.take(4); // Version and flags.
    const std::uint64_t width = fields.number(4);
    return checkedSize(width, fields.number(4));
}

struct Grid {
    QSize size;
    QSize tileSize;
    int columns = 1;
    std::vector<std::uint32_t> tiles; ///< Row by row. Those at the right and the bottom may reach past the picture.
};

/// ISO/IEC 23008-12, 6.6.2.3. A picture without tiles is a grid of one.
Grid gridOf(const HeifContainer& file)
{
    const QSize tileSize = statedSize(file.firstTile());
    if (file.primary().type != "grid") {
        return {.size = tileSize, .tileSize = tileSize, .tiles = {file.primaryId()}};
    }
    const Bytes description = file.dataOf(file.primary());
    FieldReader fields(description);
    const std::size_t sideBytes = fields.number(2) % 2 == 0 ? 2 : 4;
    const int rows = 1 + int(fields.number(1));
    const int columns = 1 + int(fields.number(1));
    const std::uint64_t width = fields.number(sideBytes);
    const QSize size = checkedSize(width, fields.number(sideBytes));
    const auto tiles = file.primary().targetsOf("dimg");
    if (std::ssize(tiles) != std::ptrdiff_t(rows) * columns || columns * tileSize.width() < size.width()
        || rows * tileSize.height() < size.height()) {
        throw HeifContainer::Damaged();
    }
    return {size, tileSize, columns, {tiles.begin(), tiles.end()}};
}

/// The container's word counts before the stream's.
LumaChromaCoding codingOf(const HeifContainer& file, const HevcPicture& tile)
{
    FieldReader codes(file.color("nclx"));
    if (codes.rest().empty()) {
        return tile.coding();
    }
    codes.take(4); // Primaries and transfer.
    return {int(codes.number(2)), codes.number(1) >= 0x80};
}

class TileReader {
public:
    TileReader(const HeifContainer& file, const DecodeOptions& options)
        : m_file(file)
        , m_grid(gridOf(file))
        , m_filters(std::max(m_grid.size.width(), m_grid.size.height()) / 4 >= options.atLeast
                        ? HevcPicture::Filters::Skip
                        : HevcPicture::Filters::Apply)
        , m_shrinker(m_grid.size, fitted(m_grid.size, options.atMost), {.samples = 3, .deep = true})
        , m_band((m_grid.size.width() - 1) / m_grid.tileSize.width() + 1)
        , m_usesAllCores(options.useAllCores)
    {
        constexpr int bytesPerPixel = 6; // Planes of 16 bits, the filters' copy and the decoder's notes.
        reserveMemory(bytesPerPixel * areaOf(m_grid.tileSize) * m_band.size(), options);
    }

    std::optional<Decoded> read()
    {
        try {
            decodeTile(0, 0);
        } catch (const HeifContainer::Damaged&) {
            return std::nullopt; // libheif can say why, and forgives the wrong sizes that its older versions wrote.
        }
        const LumaChromaCoding coding = codingOf(m_file, *m_band[0]);
        const int bits = m_band[0]->bits();
        if (!isConvertible(coding)) {
            return std::nullopt;
        }
        try {
            for (int row = 0; m_shrinker.rowsAdded() < m_grid.size.height(); ++row) {
                decodeBand(row);
                shrinkBand();
            }
        } catch (const HeifContainer::Damaged&) {
            if (m_shrinker.rowsAdded() == 0) {
                throw;
            }
        }
        Decoded result{.pixels = m_shrinker.take(),
                       .size = m_grid.size,
                       .metadata = {.orientation = orientationOf(m_file.primary())},
                       .damaged = m_isDamaged,
                       .readShare = double(m_shrinker.rowsAdded()) / m_grid.size.height()};
        convertToRgb(result.pixels, coding, bits);
        return result;
    }

private:
    void decodeTile(int row, std::size_t column)
    {
        const Item& item = m_file.item(m_grid.tiles[std::size_t(row) * m_grid.columns + column]);
        const HevcPicture& tile = m_band[column].emplace(item.property("hvcC"), m_file.dataOf(item), m_filters);
        if (tile.size() != m_grid.tileSize) {
            throw HeifContainer::Damaged();
        }
    }

    void decodeBand(int row)
    {
        const std::size_t tasks = m_usesAllCores ? m_band.size() : 1;
        parallelFor(tasks, [&](std::size_t task) {
            for (std::size_t column = task; column < m_band.size(); column += tasks) {
                if (row > 0 || column > 0) { // The first is there already.
                    decodeTile(row, column);
                }
            }
        });
        m_isDamaged |= std::ranges::any_of(m_band, [](const auto& tile) { return tile->isDamaged(); });
    }

    void shrinkBand()
    {
        const int width = m_grid.size.width();
        const int height = std::min(m_grid.tileSize.height(), m_grid.size.height() - m_shrinker.rowsAdded());
        std::vector<std::uint16_t> row(3 * std::size_t(width));
        for (int y = 0; y < height; ++y) {
            int left = 0;
            for (const std::optional<HevcPicture>& tile : m_band) {
                tile->copyRow(y, std::min(m_grid.tileSize.width(), width - left), &row[3 * std::size_t(left)]);
                left += m_grid.tileSize.width();
            }
            m_shrinker.addRow(row.data());
        }
    }

    const HeifContainer& m_file;
    Grid m_grid;
    HevcPicture::Filters m_filters;
    Shrinker m_shrinker;
    std::vector<std::optional<HevcPicture>> m_band; ///< A row of tiles.
    bool m_usesAllCores;
    bool m_isDamaged = false;
};

} // namespace

std::optional<Decoded> decodeHevcTiles(const HeifContainer& file, const DecodeOptions& options)
{
    return isOrdinary(file) ? TileReader(file, options).read() : std::nullopt;
}

} // namespace tinct
