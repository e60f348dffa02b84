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

/// Adds one query feature's votes. Where it matches several features of a photo, as on a brick wall, their votes are
/// divided by the root of their number (Jégou, Douze and Schmid 2009).
void voteInList(const WordSegment::Postings& list, ShapeCode shape, ColorCode color, float weight,
                const VoteTable& table, std::span<float> votes)
{
    std::size_t photo = votes.size();
    float sum = 0;
    int count = 0;
    const auto flush = [&] {
        if (photo < votes.size()) {
            votes[photo] += weight * (count == 1 ? sum : sum / std::sqrt(static_cast<float>(count)));
        }
    };
    for (std::size_t first = 0; first < list.shapes.size(); first += blockSize) {
        prefetchBlock(list.shapes, first + lookahead);
        prefetchBlock(list.colors, first + lookahead);
        prefetchBlock(list.photos, first + lookahead);
        const auto block = list.shapes.subspan(first, std::min(blockSize, list.shapes.size() - first));
        for (std::uint64_t near = nearCodes(block, shape); near != 0; near &= near - 1) {
            const std::size_t i = first + std::countr_zero(near);
            if (list.photos[i] != photo) {
                flush();
                photo = list.photos[i];
                sum = 0;
                count = 0;
            }
            sum += table(std::popcount(list.shapes[i] ^ shape), list.colors[i], color);
            ++count;
        }
    }
    flush();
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
    for (std::size_t i = 0; i < query.count(); ++i) {
        const Word word = query.words[i];
        HWY_DYNAMIC_DISPATCH(voteInList)
        (postingsOf(isMirrored ? word ^ 1U : word), query.shapes[i], query.colors[i], model.weightOf(word), table,
         votes);
    }
    for (std::size_t slot = 0; slot < slotCount(); ++slot) {
        votes[slot] *= m_scales[slot] >= 0 && m_scales[slot] <= 1 ? m_scales[slot] : 0; // Not NaN, if damaged.
    }
    return votes;
}

} // namespace tinct
#endif
