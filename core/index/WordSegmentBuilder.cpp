#include "core/features/Votes.h"
#include "core/index/StoredArrays.h"
#include "core/index/WordSegmentLayout.h"

#include <numeric>

namespace tinct {

WordSegmentBuilder::WordSegmentBuilder(std::size_t slotCount, Source source)
    : m_slotCount(slotCount)
    , m_source(std::move(source))
    , m_starts(wordCount + 1)
{
    static_assert(WordSegment::mostSlots * LocalFeatures::mostFeatures <= std::numeric_limits<std::uint32_t>::max());
    forEachPhoto([this](WordSegment::Slot, const LocalFeatures& features) {
        for (const Word word : features.words) {
            ++m_starts[word + 1];
        }
    });
    std::inclusive_scan(m_starts.begin(), m_starts.end(), m_starts.begin());
}

std::size_t WordSegmentBuilder::byteCount() const
{
    return WordSegmentLayout{static_cast<std::uint32_t>(m_slotCount), m_starts.back()}.end();
}

void WordSegmentBuilder::write(std::span<std::uint8_t> out) const
{
    const WordSegmentLayout layout{static_cast<std::uint32_t>(m_slotCount), m_starts.back()};
    std::ranges::copy(WordSegmentLayout::magic, out.begin());
    putAt(out, WordSegmentLayout::magic.size(), 0, layout);
    std::ranges::copy(bytesOf(m_starts), &out[layout.starts()]);

    std::vector<std::uint32_t> next = m_starts;
    forEachPhoto([&](WordSegment::Slot slot, const LocalFeatures& features) {
        putAt(out, layout.scales(), slot, voteScale(features.count()));
        for (std::size_t i = 0; i < features.count(); ++i) {
            if (const Word word = features.words[i]; next[word] < m_starts[word + 1]) {
                putAt(out, layout.shapes(), next[word], features.shapes[i]);
                putAt(out, layout.colors(), next[word], features.colors[i]);
                putAt(out, layout.slotList(), next[word]++, slot);
            }
        }
    });
}

WordSegment WordSegmentBuilder::build() const
{
    Bytes bytes(byteCount());
    write(bytes);
    return WordSegment(SharedBytes(std::move(bytes)));
}

void WordSegmentBuilder::forEachPhoto(const std::function<void(WordSegment::Slot, const LocalFeatures&)>& visit) const
{
    m_source([&](WordSegment::Slot slot, ByteView bytes) {
        if (const std::optional<LocalFeatures> features = LocalFeatures::tryFromBytes(bytes);
            features && slot < m_slotCount) {
            visit(slot, *features);
        }
    });
}

} // namespace tinct
