#include "core/catalog/ThumbnailPages.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::uint8_t tableLeafType = 13;
constexpr std::size_t cellCountOffset = 3;
constexpr std::size_t cellOffsetsOffset = 8;
constexpr std::size_t pageNumberSize = 4;
constexpr std::uint64_t largestRow = 1U << 20U; ///< Far more than any thumbnail takes.

/// A row as a leaf holds it. What does not fit there follows in a chain of overflow pages.
struct Cell {
    ContentId content{};
    std::uint64_t rowSize = 0;
    ByteView start;
    std::uint64_t firstOverflowPage = 0;
};

/// This and the two below consume the front of `bytes`, and make do with less where it ends.
ByteView take(ByteView& bytes, std::size_t count)
{
    const ByteView taken = bytes.first(std::min(count, bytes.size()));
    bytes = bytes.subspan(taken.size());
    return taken;
}

std::uint64_t takeBigEndian(ByteView& bytes, std::size_t count)
{
    std::uint64_t value = 0;
    for (const std::uint8_t byte : take(bytes, count)) {
        value = value << 8U | byte;
    }
    return value;
}

/// Seven bits a byte, the highest first. None of our values needs the format's ninth byte.
std::uint64_t takeVarint(ByteView& bytes)
{
    std::uint64_t value = 0;
    for (std::uint64_t byte = 0x80; byte >= 0x80;) {
        byte = takeBigEndian(bytes, 1);
        value = value << 7U | (byte & 0x7FU);
    }
    return value;
}

/// How much of a row is in its leaf, by the formula of the file format.
std::size_t sizeInLeaf(std::uint64_t rowSize)
{
    constexpr std::size_t most = ThumbnailPages::pageSize - 35;
    constexpr std::size_t least = (ThumbnailPages::pageSize - 12) * 32 / 255 - 23;
    if (rowSize <= most) {
        return rowSize;
    }
    const std::size_t remainder = least + (rowSize - least) % (ThumbnailPages::pageSize - pageNumberSize);
    return remainder <= most ? remainder : least;
}

/// None unless the page is a leaf of a table.
std::vector<Cell> cellsIn(ByteView page)
{
    std::vector<Cell> cells;
    if (page.empty() || page.front() != tableLeafType) {
        return cells;
    }
    ByteView header = page.subspan(cellCountOffset);
    ByteView offsets = page.subspan(cellOffsetsOffset);
    for (std::uint64_t count = takeBigEndian(header, 2); count > 0 && !offsets.empty(); --count) {
        ByteView bytes = page.subspan(std::min<std::size_t>(takeBigEndian(offsets, 2), page.size()));
        const std::uint64_t rowSize = takeVarint(bytes);
        const auto content = static_cast<ContentId>(takeVarint(bytes));
        const ByteView start = take(bytes, sizeInLeaf(rowSize));
        if (rowSize > 0 && rowSize <= largestRow) {
            cells.push_back({content, rowSize, start, takeBigEndian(bytes, pageNumberSize)});
        }
    }
    return cells;
}

/// A row is a header that starts with its own size, and then the values. The id takes no room among them.
Bytes thumbnailIn(ByteView row)
{
    ByteView header = row;
    take(row, takeVarint(header));
    return {row.begin(), row.end()};
}

} // namespace

ThumbnailPages::ThumbnailPages(Read read, std::uint64_t fileSize, const Job& job)
    : m_read(std::move(read))
{
    const std::uint64_t pageCount = fileSize / pageSize;
    for (std::uint64_t number = 1; number <= pageCount; ++number) {
        job.throwIfCancelled();
        const Bytes bytes = page(number);
        for (const Cell& cell : cellsIn(bytes)) {
            m_leaves.emplace(cell.content, number);
        }
    }
}

std::vector<Bytes> ThumbnailPages::candidates(ContentId content) const
{
    std::vector<Bytes> found;
    for (auto [entry, end] = m_leaves.equal_range(content); entry != end; ++entry) {
        const Bytes leaf = page(entry->second);
        const std::vector<Cell> cells = cellsIn(leaf);
        const auto cell = std::ranges::find(cells, content, &Cell::content);
        if (cell == cells.end()) {
            continue;
        }
        Bytes row(cell->start.begin(), cell->start.end());
        for (std::uint64_t next = cell->firstOverflowPage; next != 0 && row.size() < cell->rowSize;) {
            const Bytes overflow = page(next);
            ByteView rest = overflow;
            next = takeBigEndian(rest, pageNumberSize);
            std::ranges::copy(take(rest, cell->rowSize - row.size()), std::back_inserter(row));
        }
        if (row.size() == cell->rowSize) {
            found.push_back(thumbnailIn(row));
        }
    }
    return found;
}

Bytes ThumbnailPages::page(std::uint64_t number) const
{
    Bytes bytes(pageSize);
    return m_read((number - 1) * pageSize, bytes) ? bytes : Bytes();
}

} // namespace tinct
