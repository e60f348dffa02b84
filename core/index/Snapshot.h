#pragma once

#include "core/base/Job.h"
#include "core/index/ColorSegment.h"
#include "core/index/ContentSet.h"
#include "core/index/WordSegment.h"

#include <optional>

namespace tinct {

/// A content's row in the color index.
struct ColorRow {
    const ColorSegment* segment;
    std::size_t row;

    [[nodiscard]] ContentId content() const { return segment->contents()[row]; }
    [[nodiscard]] ByteView signature() const { return segment->signature(row); }
    [[nodiscard]] ByteView shares() const { return segment->shares(row); }
    [[nodiscard]] std::uint64_t tieBreak() const { return segment->tieBreak(row); }
    [[nodiscard]] ColorDescription description() const;
};

/// `segments` are by rising content id.
[[nodiscard]] std::optional<ColorRow> findColors(std::span<const ColorSegment> segments, ContentId content);

/// An inverted file whose slots are the content ids from `first` on.
struct WordRange {
    ContentId first;
    WordSegment segment;
};

/// For each content id that `ranges` reach, the votes of the query's features for that photo or, if they are more, for
/// its mirror image. Uses all cores.
[[nodiscard]] std::vector<float> votesByContent(std::span<const WordRange> ranges, const LocalFeatures& query,
                                                const FeatureModel& model, const Job& job = {});

/// The searchable library at one moment. It never changes, so any number of threads may use it while indexing goes on.
struct Snapshot {
    Palette palette;                  ///< The one in use, which `colors` are for.
    std::vector<ColorSegment> colors; ///< By rising content id.
    std::vector<WordRange> words;     ///< Likewise.
    ContentSet live;                  ///< Segments also hold contents that have since been removed.

    [[nodiscard]] std::optional<ColorRow> colorsOf(ContentId content) const { return findColors(colors, content); }

    /// Calls `use(ContentId, ColorRow)` for each of `contents` that has colors here.
    template <typename Use>
    void forEachColorRow(const ContentSet& contents, Use use) const
    {
        for (const ColorSegment& segment : colors) {
            for (std::size_t row = 0; row < segment.contents().size(); ++row) {
                if (contents.contains(segment.contents()[row])) {
                    use(segment.contents()[row], ColorRow{&segment, row});
                }
            }
        }
    }
};

} // namespace tinct
