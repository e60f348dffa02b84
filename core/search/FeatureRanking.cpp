#include "core/search/FeatureRanking.h"

#include "core/base/Parallel.h"
#include "core/features/Votes.h"
#include "core/search/Kinship.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t patience = 50;
constexpr std::size_t fewestChecked = 150;
constexpr std::size_t mostChecked = 1000; ///< Checking goes on this far while it keeps finding the same scene.

constexpr std::size_t linkCount = 3;
constexpr std::size_t linkReach = 50;  ///< How many of the best results a link is compared with.
constexpr float linkDiscount = 0.035F; ///< What is found through another result ranks below that result.

struct Candidate {
    RankedContent ranked;
    ByteView colors;
    LocalFeatures features;
};

class Ranker {
public:
    const SearchScope& scope;
    const DescribedExample& example;
    const StoredContents& stored;
    const FeatureModel& model;
    float subjectWeight;
    const Job& job;

    [[nodiscard]] std::vector<RankedContent> rank() const
    {
        std::vector<RankedContent> ranking = byVotesAndColor();
        std::vector<Candidate> checked = check(ranking);
        if (!example.isRegion && subjectWeight > 0) {
            addLinks(checked);
        }
        std::ranges::transform(checked, ranking.begin(), &Candidate::ranked);
        std::ranges::sort(ranking, ranksBefore);
        ranking.resize(std::min(ranking.size(), scope.count));
        return ranking;
    }

private:
    [[nodiscard]] float scoreOf(float similarity, const LocalEvidence& evidence) const
    {
        return scoreParts(similarity, evidence.votes, evidence.geometryVotes, subjectWeight).total();
    }

    [[nodiscard]] std::vector<RankedContent> byVotesAndColor() const
    {
        const float scale = voteScale(example.features.count());
        const std::vector<float> votes = votesByContent(scope.snapshot.words, example.features, model, job);
        const auto fuse = [&](ColorRow next, std::span<float> scores) {
            next.segment->compare(example.colors, next.row, scores);
            for (float& score : scores) {
                const auto id = static_cast<std::size_t>(next.content());
                score = scoreParts(score, id < votes.size() ? scale * votes[id] : 0, 0, subjectWeight).total();
                ++next.row;
            }
        };
        return rankByBlocks({scope.snapshot, scope.allowed, std::max(scope.count, mostChecked)}, fuse);
    }

    /// Checks the head of the ranking, until `patience` in a row are unrelated to the query.
    [[nodiscard]] std::vector<Candidate> check(std::span<const RankedContent> ranking) const
    {
        const auto isRelated = [](const Candidate& each) { return each.ranked.relation != Relation::Similar; };
        std::vector<Candidate> checked;
        for (std::size_t end = std::min(ranking.size(), fewestChecked); checked.size() < end;) {
            const std::size_t first = checked.size();
            checked.resize(end);
            parallelFor(end - first, [&](std::size_t i) { checked[first + i] = check(ranking[first + i]); });
            const std::size_t upToLastRelated =
                checked.rend() - std::find_if(checked.rbegin(), checked.rend(), isRelated);
            end = std::min({upToLastRelated + patience, ranking.size(), mostChecked});
        }
        return checked;
    }

    [[nodiscard]] Candidate check(const RankedContent& ranked) const
    {
        job.throwIfCancelled();
        Candidate candidate{ranked, scope.snapshot.colorsOf(ranked.content)->signature(),
                            stored.features(ranked.content)};
        const float similarity = colorSimilarity(example.colors, candidate.colors);
        const LocalEvidence evidence = weighEvidence(example.features, candidate.features, model);
        candidate.ranked.score = scoreOf(similarity, evidence);
        const PictureEvidence query{example.features, [&] { return example.pixels; }};
        const PictureEvidence result{candidate.features, [&] { return stored.thumbnail(ranked.content); }};
        candidate.ranked.relation = kinshipBetween(query, result, evidence.alignment, similarity).relation;
        return candidate;
    }

    /// Query expansion: a view that shares little with the query often shares much with one of its best matches.
    /// Such a chain is as strong as its weaker link.
    void addLinks(std::vector<Candidate>& checked) const
    {
        std::ranges::sort(checked, ranksBefore, &Candidate::ranked);
        const std::span<Candidate> near = std::span(checked).first(std::min(checked.size(), linkReach));
        float ceiling = 1; // What is only linked to the query never outranks a copy or an edit of it.
        for (const Candidate& candidate : near) {
            ceiling = candidate.ranked.relation <= Relation::Edit ? candidate.ranked.score : ceiling;
        }
        std::vector<std::pair<const Candidate*, float>> links;
        for (const Candidate& candidate : near) {
            if (links.size() < linkCount && candidate.ranked.relation != Relation::Copy) { // A copy sees nothing new.
                links.emplace_back(&candidate, std::min(candidate.ranked.score, ceiling));
            }
        }
        const float discount = linkDiscount / std::min(1.0F, 2 * subjectWeight); // Links fade toward "same colors".
        parallelFor(near.size(), [&](std::size_t i) {
            job.throwIfCancelled();
            Candidate& candidate = near[i];
            for (const auto& [link, linkScore] : links) {
                if (candidate.ranked.score < linkScore - discount) {
                    const float score = scoreOf(colorSimilarity(link->colors, candidate.colors),
                                                weighEvidence(link->features, candidate.features, model));
                    candidate.ranked.score = std::max(candidate.ranked.score, std::min(score, linkScore) - discount);
                }
            }
        });
    }
};

} // namespace

std::vector<RankedContent> rankByFeatures(const SearchScope& scope, const DescribedExample& example,
                                          const StoredContents& stored, const FeatureModel& model, float subjectWeight,
                                          const Job& job)
{
    return Ranker{scope, example, stored, model, example.usable(subjectWeight), job}.rank();
}

} // namespace tinct
