#include "core/search/FeatureRanking.h"

#include "core/features/Votes.h"
#include "core/search/Kinship.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t batchSize = 50;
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

    /// Walks the color rows and the word segments together; both are in the order of their ids.
    [[nodiscard]] std::vector<RankedContent> byVotesAndColor() const
    {
        const float scale = voteScale(example.features.count());
        auto nextRange = scope.snapshot.words.begin();
        std::size_t firstVoted = 0;
        std::vector<float> votes;
        const auto votesFor = [&](ContentId content) {
            for (; nextRange != scope.snapshot.words.end() && nextRange->first <= content; ++nextRange) {
                job.throwIfCancelled();
                firstVoted = static_cast<std::size_t>(nextRange->first);
                const bool isNeeded = static_cast<std::size_t>(content) < firstVoted + nextRange->segment.slotCount();
                votes = isNeeded ? nextRange->segment.vote(example.features, model) : std::vector<float>();
            }
            const std::size_t slot = static_cast<std::size_t>(content) - firstVoted;
            return slot < votes.size() ? scale * votes[slot] : 0;
        };

        TopMatches best(std::max(scope.count, mostChecked));
        for (const ColorSegment& segment : scope.snapshot.colors) {
            std::vector<float> similarities(segment.contents().size());
            segment.compare(example.colors, 0, similarities);
            for (std::size_t row = 0; row < similarities.size(); ++row) {
                if (const ContentId content = segment.contents()[row]; scope.allowed.contains(content)) {
                    const float score = scoreParts(similarities[row], votesFor(content), 0, subjectWeight).total();
                    if (best.couldUse(score)) {
                        best.offer({content, score, segment.tieBreak(row)});
                    }
                }
            }
        }
        return best.take();
    }

    [[nodiscard]] std::vector<Candidate> check(std::span<const RankedContent> ranking) const
    {
        std::vector<Candidate> checked;
        for (const RankedContent& ranked : ranking.first(std::min(ranking.size(), mostChecked))) {
            const auto isRelated = [](const Candidate& each) { return each.ranked.relation != Relation::Similar; };
            if (checked.size() >= fewestChecked && std::none_of(checked.end() - batchSize, checked.end(), isRelated)) {
                break;
            }
            job.throwIfCancelled();
            checked.push_back(check(ranked));
        }
        return checked;
    }

    [[nodiscard]] Candidate check(const RankedContent& ranked) const
    {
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
        for (const auto& [link, linkScore] : links) {
            job.throwIfCancelled();
            for (Candidate& candidate : near) {
                if (candidate.ranked.score < linkScore - discount) {
                    const float score = scoreOf(colorSimilarity(link->colors, candidate.colors),
                                                weighEvidence(link->features, candidate.features, model));
                    candidate.ranked.score = std::max(candidate.ranked.score, std::min(score, linkScore) - discount);
                }
            }
        }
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
