#include "core/color/DominantColors.h"

#include "core/color/PixelSample.h"
#include "core/color/WholeLab.h"
#include "core/imaging/Pixels.h"

#include <algorithm>
#include <array>
#include <limits>
#include <random>

namespace tinct {
namespace {

// All three are the paper's.
constexpr int pictureSide = 256;
constexpr int blockSide = 16;
constexpr std::uint32_t fewestOccurrences = 5;

constexpr std::size_t blockSize = std::size_t{blockSide} * blockSide;

/// The visible pixels of a block, and after them colors that sort last.
struct Block {
    std::array<WholeLab, blockSize> colors{};
    std::size_t size = 0;
};

Block blockAt(const QImage& square, int left, int top)
{
    Block block;
    std::array<Rgb, blockSize> visible;
    std::size_t size = 0;
    for (int y = top; y < top + blockSide; ++y) {
        for (const Pixel pixel : std::span(pixelRow(square, y) + left, blockSide)) {
            visible[size] = pixel.color;
            size += pixel.opacity > 127 ? 1 : 0;
        }
    }
    block.size = size;
    block.colors.fill(std::numeric_limits<WholeLab>::max());
    toWholeLab(std::span(visible).first(size), block.colors);
    return block;
}

/// As std::nth_element would find it, but by bisection, which has no branch to mispredict.
WholeLab colorOfRank(const Block& block, int rank)
{
    WholeLab found = 0;
    for (WholeLab bit = 1 << (wholeLabBits - 1); bit > 0; bit /= 2) {
        int below = 0;
        for (const WholeLab color : block.colors) {
            below += color < found + bit ? 1 : 0;
        }
        found += below <= rank ? bit : 0;
    }
    return found;
}

/// A color above its number of occurrences, so that tallies sort by color.
using Tally = std::uint32_t;
constexpr int countBits = 32 - wholeLabBits;
constexpr Tally countMask = (1U << countBits) - 1;

/// Those of the colors that occur often enough, sorted.
std::vector<Tally> frequentColors(const Block& block)
{
    constexpr int slotBits = 12; // So roomy that a color seldom finds another in its slot.
    std::array<Tally, 1U << slotBits> table{};
    std::vector<Tally> frequent(blockSize / fewestOccurrences + 1); // First their slots.
    std::size_t found = 0;
    for (const WholeLab color : std::span(block.colors).first(block.size)) {
        const Tally none = static_cast<Tally>(color) << countBits;
        std::uint32_t slot = static_cast<Tally>(color) * 0x9E37'79B1U >> (32 - slotBits); // Fibonacci hashing.
        while (std::min(table[slot], table[slot] ^ none) > countMask) {                   // Neither empty nor its own.
            slot = (slot + 1) % table.size();
        }
        table[slot] = (table[slot] | none) + 1;
        frequent[found] = slot;
        found += table[slot] == none + fewestOccurrences ? 1 : 0;
    }
    frequent.resize(found);
    std::ranges::transform(frequent, frequent.begin(), [&](std::uint32_t slot) { return table[slot]; });
    std::ranges::sort(frequent);
    return frequent;
}

WholeLab dominantColor(const Block& block, std::mt19937& random)
{
    const auto arbitraryRank = static_cast<int>(random() % block.size);
    Tally best = 0;
    unsigned ties = 0;
    for (const Tally tally : frequentColors(block)) {
        if ((tally & countMask) >= (best & countMask)) {
            ties = (tally & countMask) > (best & countMask) ? 1 : ties + 1;
            best = random() % ties == 0 ? tally : best;
        }
    }
    return best != 0 ? static_cast<WholeLab>(best >> countBits) : colorOfRank(block, arbitraryRank);
}

} // namespace

std::vector<Lab> dominantBlockColors(const QImage& pixels, std::uint32_t seed)
{
    const QImage square = resized(pixels, {pictureSide, pictureSide});
    std::mt19937 random(seed);
    std::vector<Lab> colors;
    for (int top = 0; top < pictureSide; top += blockSide) {
        for (int left = 0; left < pictureSide; left += blockSide) {
            if (const Block block = blockAt(square, left, top); block.size > 0) {
                colors.push_back(fromWholeLab(dominantColor(block, random)));
            }
        }
    }
    return colors;
}

} // namespace tinct
