#include "core/search/FeatureMatching.h"

#include "core/features/Votes.h"

namespace tinct {

std::vector<FeatureMatch> matchFeatures(const LocalFeatures& query, const LocalFeatures& result,
                                        const FeatureModel& model)
{
    static const VoteTable table;
    std::vector<FeatureMatch> matches;
    std::size_t first = 0; // The result's first feature whose mirror pair is not before the query feature's.
    for (std::size_t q = 0; q < query.count(); ++q) {
        const Word word = query.words[q];
        while (first < result.count() && result.words[first] / 2 < word / 2) {
            ++first;
        }
        const std::size_t earlier = matches.size();
        std::array<float, 2> counts{};
        for (std::size_t r = first; r < result.count() && result.words[r] / 2 == word / 2; ++r) {
            if (const int distance = std::popcount(query.shapes[q] ^ result.shapes[r]);
                distance <= VoteTable::shapeLimit) {
                matches.push_back({static_cast<std::uint16_t>(q), static_cast<std::uint16_t>(r),
                                   model.weightOf(word) * table(distance, query.colors[q], result.colors[r]),
                                   result.words[r] != word});
                ++counts[matches.back().isMirrored];
            }
        }
        for (FeatureMatch& match : std::span(matches).subspan(earlier)) {
            match.weight /= std::sqrt(counts[match.isMirrored]);
        }
    }
    return matches;
}

} // namespace tinct
