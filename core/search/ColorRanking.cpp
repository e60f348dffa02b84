#include "core/search/ColorRanking.h"

#include "core/base/Parallel.h"

#include <array>
#include <mutex>

namespace tinct {

std::vector<RankedContent> rankByBlocks(const SearchScope& scope, const BlockScorer& score)
{
    constexpr std::size_t blockSize = 4096;
    std::vector<ColorRow> starts;
    for (const ColorSegment& segment : scope.snapshot.colors) {
        for (std::size_t row = 0; row < segment.contents().size(); row += blockSize) {
            starts.push_back({&segment, row});
        }
    }
    TopMatches top(scope.count);
    std::mutex mutex;
    parallelFor(starts.size(), [&](std::size_t block) {
        const auto [segment, first] = starts[block];
        const auto contents = segment->contents().subspan(first);
        std::array<float, blockSize> buffer{};
        const auto scores = std::span(buffer).first(std::min(blockSize, contents.size()));
        score(starts[block], scores);
        const std::scoped_lock lock(mutex);
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (top.couldUse(scores[i]) && scope.allowed.contains(contents[i])) {
                top.offer({contents[i], scores[i], segment->tieBreak(first + i)});
            }
        }
    });
    return top.take();
}

std::vector<RankedContent> rankBySignature(const SearchScope& scope, ByteView signature)
{
    return rankByBlocks(
        scope, [&](ColorRow first, std::span<float> scores) { first.segment->compare(signature, first.row, scores); });
}

std::vector<RankedContent> rankByColorRow(const SearchScope& scope, const std::function<float(ColorRow)>& score)
{
    return rankByBlocks(scope, [&](ColorRow next, std::span<float> scores) {
        for (float& value : scores) {
            value = scope.allowed.contains(next.content()) ? score(next) : 0;
            ++next.row;
        }
    });
}

} // namespace tinct
