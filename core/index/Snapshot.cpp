#include "core/index/Snapshot.h"

#include "core/base/Parallel.h"

#include <algorithm>
#include <mutex>

namespace tinct {

ColorDescription ColorRow::description() const
{
    return {{signature().begin(), signature().end()}, {shares().begin(), shares().end()}, segment->layout(row)};
}

std::optional<ColorRow> findColors(std::span<const ColorSegment> segments, ContentId content)
{
    for (const ColorSegment& segment : segments) {
        const auto contents = segment.contents();
        if (!contents.empty() && content <= contents.back()) {
            const auto found = std::ranges::lower_bound(contents, content);
            return *found == content
                     ? std::optional(ColorRow{&segment, static_cast<std::size_t>(found - contents.begin())})
                     : std::nullopt;
        }
    }
    return std::nullopt;
}

std::vector<float> votesByContent(std::span<const WordRange> ranges, const LocalFeatures& query,
                                  const FeatureModel& model, const Job& job)
{
    const auto start = [](const WordRange& range) { return static_cast<std::size_t>(range.first); };
    std::vector<float> best(ranges.empty() ? 0 : start(ranges.back()) + ranges.back().segment.slotCount());
    std::mutex mutex;
    // Two tasks a segment, since the first may hold most of the library.
    parallelFor(2 * ranges.size(), [&](std::size_t task) {
        job.throwIfCancelled();
        const WordRange& range = ranges[task / 2];
        const std::vector<float> votes = range.segment.vote(query, model, task % 2 == 1);
        const std::span<float> theirs = std::span(best).subspan(start(range), votes.size());
        const std::scoped_lock lock(mutex);
        std::ranges::transform(votes, theirs, theirs.begin(), std::ranges::max);
    });
    return best;
}

} // namespace tinct
