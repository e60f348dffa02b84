#include "core/search/Feedback.h"

#include <algorithm>
#include <unordered_map>

namespace tinct {
namespace {

struct Evidence {
    RankedContent best;
    float gain = 0;    ///< The sum over liked examples of its score above their floor.
    float penalty = 0; ///< The most by which it stands out for a disliked example, from 0 to 1.
};

/// What a content that a ranking leaves out scores at most.
float floorOf(const Ranking& ranking)
{
    return ranking.empty() ? 0 : ranking.back().score;
}

} // namespace

Ranking combineRankings(std::span<const Ranking> liked, std::span<const Ranking> disliked, std::size_t count)
{
    std::unordered_map<ContentId, Evidence> candidates;
    float floors = 0;
    for (const Ranking& ranking : liked) {
        floors += floorOf(ranking);
        for (const RankedContent& match : ranking) {
            Evidence& evidence = candidates.try_emplace(match.content, Evidence{match}).first->second;
            if (match.score > evidence.best.score) {
                evidence.best.score = match.score;
                evidence.best.via = match.via;
            }
            evidence.best.relation = std::min(evidence.best.relation, match.relation);
            if (evidence.best.relation != Relation::Similar) { // It matches one of the examples itself.
                evidence.best.via.reset();
            }
            evidence.gain += match.score - floorOf(ranking);
        }
    }
    for (const Ranking& ranking : disliked) {
        const float room = std::max(1 - floorOf(ranking), 0.01F);
        for (const RankedContent& match : ranking) {
            if (const auto found = candidates.find(match.content); found != candidates.end()) {
                found->second.penalty = std::max(found->second.penalty, (match.score - floorOf(ranking)) / room);
            }
        }
    }

    TopMatches top(count);
    for (auto& [content, evidence] : candidates) {
        const float mean = (floors + evidence.gain) / static_cast<float>(liked.size());
        evidence.best.score = (evidence.best.score + mean) / 2 * std::max(0.0F, 1 - evidence.penalty);
        top.offer(evidence.best);
    }
    return top.take();
}

} // namespace tinct
