#include "core/index/WordSegment.h"

#include "core/features/Votes.h"
#include "core/index/StoredArrays.h"
#include "core/index/WordSegmentLayout.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/index/WordSegment.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t blockSize = 64;
constexpr std::size_t lookahead = 4 * blockSize;

/// A bit for each of up to 64 codes, set if it is within the limit of `query`.
HWY_INLINE std::uint64_t nearCodes(std::span<const ShapeCode> codes, ShapeCode query)
{
    const hn::CappedTag<std::uint64_t, 8> d;
    const hn::RebindToSigned<decltype(d)> di;
    std::uint64_t near = 0;
    std::size_t i = 0;
    if constexpr (hn::MaxLanes(d) >= 4) { // Narrower vectors lose to the scalar popcount.
        for (; i + hn::Lanes(d) <= codes.size(); i += hn::Lanes(d)) {
            const auto distances = hn::PopulationCount(hn::Xor(hn::LoadU(d, &codes[i]), hn::Set(d, query)));
            std::uint8_t bits[8] = {};
            hn::StoreMaskBits(di, hn::Lt(hn::BitCast(di, distances), hn::Set(di, VoteTable::shapeLimit + 1)), bits);
            near |= std::uint64_t{bits[0]} << i;
        }
    }
    for (; i < codes.size(); ++i) {
        near |= static_cast<std::uint64_t>(std::popcount(codes[i] ^ query) <= VoteTable::shapeLimit) << i;
    }
    return near;
}

/// Asks for a block ahead of its use. The processor cannot foresee the reads of colors and slots, which are scattered.
template <typename T>
HWY_INLINE void prefetchBlock(std::span<const T> values, std::size_t first)
{
    constexpr std::size_t cacheLine = 64;
    for (std::size_t i = first; i < std::min(values.size(), first + blockSize); i += cacheLine / sizeof(T)) {
        hwy::Prefetch(&values[i]);
    }
}

HWY_INLINE void prefetchBlock(const WordSegment::Postings& list, std::size_t first)
{
    prefetchBlock(list.shapes, first);
    prefetchBlock(list.colors, first);
    prefetchBlock(list.photos, first);
}

/// Lists the positions of the codes that are near `shape`, and returns their number. `positions` has room for a block
/// more than the list's length.
HWY_INLINE std::size_t findNear(const WordSegment::Postings& list, const WordSegment::Postings& next, ShapeCode shape,
                                std::uint32_t* positions)
{
    constexpr int usualCount = 6; // In a block. These are written whether or not they are there, to spare a branch.
    const std::size_t size = list.shapes.size();
    std::size_t count = 0;
    for (std::size_t first = 0; first < size; first += blockSize) {
        if (first + lookahead < size) {
            prefetchBlock(list, first + lookahead);
        } else {
            prefetchBlock(next, (first + lookahead - size) / blockSize * blockSize);
        }
        std::uint64_t near = nearCodes(list.shapes.subspan(first, std::min(blockSize, size - first)), shape);
        std::uint32_t* out = positions + count;
        count += std::popcount(near);
        do {
#pragma GCC unroll 6
            for (int i = 0; i < usualCount; ++i, near &= near - 1) {
                *out++ = static_cast<std::uint32_t>(first + std::countr_zero(near));
            }
        } while (near != 0);
    }
    return count;
}

/// Adds one query feature's votes. Where it matches several features of a photo, as on a brick wall, their votes are
/// divided by the root of their number (Jégou, Douze and Schmid 2009).
void voteInList(const WordSegment::Postings& list, const WordSegment::Postings& next, ShapeCode shape, ColorCode color,
                float weight, const VoteTable& table, std::vector<std::uint32_t>& positions, std::span<float> votes)
{
    positions.resize(std::max(positions.size(), list.shapes.size() + blockSize));
    const std::size_t hits = findNear(list, next, shape, positions.data());
    const auto voteAt = [&](std::size_t i) {
        return table(std::popcount(list.shapes[i] ^ shape), list.colors[i], color);
    };
    for (std::size_t hit = 0; hit < hits;) {
        const std::size_t first = hit;
        const std::size_t photo = list.photos[positions[hit]];
        float sum = voteAt(positions[hit]);
        while (++hit < hits && list.photos[positions[hit]] == photo) {
            sum += voteAt(positions[hit]);
        }
        if (photo < votes.size()) {
            votes[photo] += weight * (hit - first == 1 ? sum : sum / std::sqrt(static_cast<float>(hit - first)));
        }
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(voteInList);

} // namespace

WordSegment::WordSegment(SharedBytes bytes)
    : m_bytes(std::move(bytes))
{
    const ByteView view = m_bytes.view();
    ByteReader reader(view, "The word index");
    reader.expectMagic(WordSegmentLayout::magic);
    const auto layout = reader.get<WordSegmentLayout>();
    reader.require(layout.slotCount <= mostSlots && layout.end() == view.size());
    m_scales = arrayAt<float>(view, layout.scales(), layout.slotCount);
    m_starts = arrayAt<std::uint32_t>(view, layout.starts(), wordCount + 1);
    m_shapes = arrayAt<ShapeCode>(view, layout.shapes(), layout.featureCount);
    m_colors = arrayAt<ColorCode>(view, layout.colors(), layout.featureCount);
    m_slots = arrayAt<Slot>(view, layout.slotList(), layout.featureCount);
    reader.require(m_starts.front() == 0 && m_starts.back() == layout.featureCount);
}

WordSegment::Postings WordSegment::postingsOf(std::size_t word) const
{
    const std::size_t end = std::min<std::size_t>(m_starts[word + 1], featureCount());
    const std::size_t start = std::min<std::size_t>(m_starts[word], end);
    return {m_shapes.subspan(start, end - start), m_colors.subspan(start, end - start),
            m_slots.subspan(start, end - start)};
}

std::vector<float> WordSegment::vote(const LocalFeatures& query, const FeatureModel& model, bool isMirrored) const
{
    const VoteTable table;
    std::vector<float> votes(slotCount());
    std::vector<std::uint32_t> positions;
    const auto listFor = [&](std::size_t i) {
        return i < query.count() ? postingsOf(query.words[i] ^ (isMirrored ? 1U : 0U)) : Postings();
    };
    for (std::size_t i = 0; i < query.count(); ++i) {
        HWY_DYNAMIC_DISPATCH(voteInList)
        (listFor(i), listFor(i + 1), query.shapes[i], query.colors[i], model.weightOf(query.words[i]), table, positions,
         votes);
    }
    for (std::size_t slot = 0; slot < slotCount(); ++slot) {
        votes[slot] *= m_scales[slot] >= 0 && m_scales[slot] <= 1 ? m_scales[slot] : 0; // Not NaN, if damaged.
    }
    return votes;
}

} // namespace tinct
#endif
