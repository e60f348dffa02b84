#include "core/search/ColorRanking.h"

#include <array>

namespace tinct {

std::vector<RankedContent> rankBySignature(const SearchScope& scope, ByteView signature)
{
    TopMatches top(scope.count);
    std::array<float, 2048> buffer{};
    for (const ColorSegment& segment : scope.snapshot.colors) {
        const auto contents = segment.contents();
        for (std::size_t first = 0; first < contents.size(); first += buffer.size()) {
            const auto scores = std::span(buffer).first(std::min(buffer.size(), contents.size() - first));
            segment.compare(signature, first, scores);
            for (std::size_t i = 0; i < scores.size(); ++i) {
                if (top.couldUse(scores[i]) && scope.allowed.contains(contents[first + i])) {
                    top.offer({contents[first + i], scores[i], segment.tieBreak(first + i)});
                }
            }
        }
    }
    return top.take();
}

std::vector<RankedContent> rankByColorRow(const SearchScope& scope, const std::function<float(ColorRow)>& score)
{
    TopMatches top(scope.count);
    scope.snapshot.forEachColorRow(scope.allowed, [&](ContentId content, ColorRow row) {
        if (const float value = score(row); top.couldUse(value)) {
            top.offer({content, value, row.tieBreak()});
        }
    });
    return top.take();
}

} // namespace tinct
