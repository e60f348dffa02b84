#pragma once

#include "core/base/Files.h"
#include "core/features/FeatureModel.h"

#include <functional>

namespace tinct {

/// An immutable inverted file over the local features of up to 65,536 photos, each known by its slot. For every word
/// it lists the slots and codes of the features that have it, 14 bytes a feature. Copies share their data.
class WordSegment {
public:
    using Slot = std::uint16_t;
    static constexpr std::size_t mostSlots = 65536;

    /// The features that have one word, by rising slot. In a damaged segment a slot may be past slotCount().
    struct Postings {
        std::span<const ShapeCode> shapes;
        std::span<const ColorCode> colors;
        std::span<const Slot> photos;
    };

    /// Uses the output of WordSegmentBuilder in place, in constant time, or throws Error. Damage that this does not
    /// notice gives wrong votes but never a read out of bounds.
    explicit WordSegment(SharedBytes bytes);

    [[nodiscard]] std::size_t slotCount() const { return m_scales.size(); }
    [[nodiscard]] std::size_t featureCount() const { return m_slots.size(); }

    /// `word` is below `wordCount`.
    [[nodiscard]] Postings postingsOf(std::size_t word) const;

    /// For each slot, the votes of the query's features for that photo, or for its mirror image.
    /// A photo's votes do not depend on what else is in the segment, so deleted and filtered photos are simply ignored
    /// by the caller. An empty slot gets 0.
    [[nodiscard]] std::vector<float> vote(const LocalFeatures& query, const FeatureModel& model, bool isMirrored) const;

private:
    SharedBytes m_bytes;
    std::span<const float> m_scales;         ///< For each slot: its voteScale().
    std::span<const std::uint32_t> m_starts; ///< For each word, and one more: where its list starts.
    std::span<const ShapeCode> m_shapes;
    std::span<const ColorCode> m_colors;
    std::span<const Slot> m_slots;
};

/// Makes a WordSegment in two passes over its photos, so that neither they nor the lists have to fit in memory.
class WordSegmentBuilder {
public:
    /// Takes a photo's slot and LocalFeatures::toBytes(). A photo whose bytes are damaged is left out.
    using Visitor = std::function<void(WordSegment::Slot, ByteView)>;
    /// Visits each photo once, by rising slot. It is called twice, and must give the same photos both times.
    using Source = std::function<void(const Visitor&)>;

    /// Makes the first pass, which counts.
    WordSegmentBuilder(std::size_t slotCount, Source source);

    [[nodiscard]] std::size_t byteCount() const;

    /// Makes the second pass, into `byteCount()` zeros that are aligned for 64-bit values.
    void write(std::span<std::uint8_t> out) const;

    /// Makes the second pass into memory.
    [[nodiscard]] WordSegment build() const;

private:
    void forEachPhoto(const std::function<void(WordSegment::Slot, const LocalFeatures&)>& visit) const;

    std::size_t m_slotCount;
    Source m_source;
    std::vector<std::uint32_t> m_starts;
};

} // namespace tinct
