#include "core/search/FeatureRanking.h"

#include "core/base/Parallel.h"
#include "core/features/Votes.h"
#include "core/search/Kinship.h"
#include "core/search/QueryExpansion.h"

#include <algorithm>

namespace tinct {
namespace {

/// The values were chosen on the sets in docs/matching.md.
struct RankingOptions {
    std::size_t fewestChecked = 150;
    std::size_t fewestCheckedForObject = 300; ///< If its query is expanded.
    std::size_t mostChecked = 1000;           ///< Checking goes on this far while it keeps finding the same scene.
    std::size_t patience = 50;                ///< It ends after so many in a row that are unrelated.
    std::size_t fewestRelatedInliers = 4;     ///< With fewer, no time is spent on a second alignment for the relation.
    float objectColorShare = 0.1F;            ///< What global color counts for an object, against a whole picture.
    float belowEdits = 0.001F;                ///< How far an indirect result stays below the last copy or edit.
};

constexpr RankingOptions options;

struct Candidate {
    RankedContent ranked;
    float colorSimilarity = 0;
    float votes = 0;
    std::optional<QTransform> placement; ///< Of the query in it, if that is verified.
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
        if (example.wideFeatures && subjectWeight > 0) {
            expand(checked);
        }
        ContentSet isChecked;
        for (const Candidate& candidate : checked) {
            isChecked.insert(candidate.ranked.content);
        }
        std::erase_if(ranking, [&](const RankedContent& ranked) { return isChecked.contains(ranked.content); });
        std::ranges::transform(checked, std::back_inserter(ranking), &Candidate::ranked);
        std::ranges::sort(ranking, ranksBefore);
        ranking.resize(std::min(ranking.size(), scope.count));
        return ranking;
    }

private:
    [[nodiscard]] float scoreOf(float similarity, float votes) const
    {
        return scoreParts(similarity, votes, 0, subjectWeight).total();
    }

    [[nodiscard]] std::vector<RankedContent> byVotesAndColor() const
    {
        // A whole picture has features enough to make the short list without the wide ones, which take long to scan.
        const LocalFeatures& query = example.isObject ? example.rankingFeatures() : example.features;
        const float scale = voteScale(query.count());
        const std::vector<float> votes = votesByContent(scope.snapshot.words, query, model, job);
        const auto fuse = [&](ColorRow next, std::span<float> scores) {
            next.segment->compare(example.colors, next.row, scores);
            for (float& score : scores) {
                const auto id = static_cast<std::size_t>(next.content());
                score = scoreOf(score, id < votes.size() ? scale * votes[id] : 0);
                ++next.row;
            }
        };
        return rankByBlocks({scope.snapshot, scope.allowed, std::max(scope.count, options.mostChecked)}, fuse);
    }

    /// Checks the head of the ranking, for as long as it holds photos that are related to the query.
    [[nodiscard]] std::vector<Candidate> check(std::span<const RankedContent> ranking) const
    {
        const auto isRelated = [](const Candidate& each) { return each.ranked.relation != Relation::Similar; };
        const std::size_t fewest =
            example.isObject && example.wideFeatures ? options.fewestCheckedForObject : options.fewestChecked;
        std::vector<Candidate> checked;
        for (std::size_t end = std::min(ranking.size(), fewest); checked.size() < end;) {
            const std::size_t first = checked.size();
            checked.resize(end);
            parallelFor(end - first, [&](std::size_t i) { checked[first + i] = check(ranking[first + i]); });
            const std::size_t upToLastRelated =
                checked.rend() - std::find_if(checked.rbegin(), checked.rend(), isRelated);
            end = std::min({upToLastRelated + options.patience, ranking.size(), options.mostChecked});
        }
        return checked;
    }

    [[nodiscard]] Candidate check(const RankedContent& ranked) const
    {
        job.throwIfCancelled();
        const LocalFeatures features = stored.features(ranked.content);
        const LocalEvidence evidence = weighEvidence(example.rankingFeatures(), features, model);
        Candidate candidate{ranked,
                            colorSimilarity(example.colors, scope.snapshot.colorsOf(ranked.content)->signature()),
                            evidence.allVotes()};
        candidate.ranked.score = scoreOf(candidate.colorSimilarity, candidate.votes);
        if (isVerified(evidence.alignment)) {
            candidate.placement = evidence.alignment.transform;
        }

        // A relation is a claim to the user, so it rests on the stricter matches that the duplicate search uses too.
        const Alignment strict =
            evidence.alignment.inliers.size() < options.fewestRelatedInliers
                ? Alignment()
                : align(example.features, features, matchFeatures(example.features, features, model));
        const PictureEvidence query{example.features, [&] { return example.pixels; }};
        const PictureEvidence result{features, [&] { return stored.thumbnail(ranked.content); }};
        candidate.ranked.relation = kinshipBetween(query, result, strict, candidate.colorSimilarity).relation;
        return candidate;
    }

    [[nodiscard]] ExpansionSeed seedFrom(std::span<const Candidate> checked) const
    {
        ExpansionSeed seed{example.rankingFeatures().size, example.isObject};
        for (const Candidate& candidate : checked) {
            if (candidate.placement && candidate.ranked.relation != Relation::Copy) { // A copy sees nothing new.
                seed.results.push_back({candidate.ranked.content, candidate.votes, *candidate.placement});
            }
        }
        return seed;
    }

    /// Checks those of `found` that are not among the candidates yet, and adds them.
    void include(const std::map<ContentId, IndirectEvidence>& found, std::vector<Candidate>& checked) const
    {
        const std::size_t first = checked.size();
        for (const auto& [content, evidence] : found) {
            const auto contentOf = [](const Candidate& candidate) { return candidate.ranked.content; };
            if (std::ranges::count(std::span(checked).first(first), content, contentOf) == 0) {
                checked.push_back({{content, 0, scope.snapshot.colorsOf(content)->tieBreak()}});
            }
        }
        parallelFor(checked.size() - first,
                    [&](std::size_t i) { checked[first + i] = check(checked[first + i].ranked); });
    }

    void expand(std::vector<Candidate>& checked) const
    {
        const auto found = expandQuery(scope, seedFrom(checked), stored.features, model, job);
        include(found, checked);

        float ceiling = 1; // Expansion never lifts another photo above a copy or an edit of the query.
        for (const Candidate& candidate : checked) {
            if (candidate.ranked.relation <= Relation::Edit) {
                ceiling = std::min(ceiling, candidate.ranked.score - options.belowEdits);
            }
        }
        for (Candidate& candidate : checked) {
            RankedContent& ranked = candidate.ranked;
            if (const auto entry = found.find(ranked.content); entry != found.end()) {
                const auto& [votes, via] = entry->second;
                const float expanded = scoreOf(candidate.colorSimilarity, candidate.votes + votes);
                ranked.score = std::max(ranked.score, std::min(expanded, ceiling));
                if (ranked.relation == Relation::Similar && !candidate.placement && votes > candidate.votes) {
                    ranked.via = via;
                }
            }
        }
    }
};

} // namespace

float DescribedExample::usable(float subjectWeight) const
{
    if (features.count() == 0) {
        return 0;
    }
    return isObject ? subjectWeight / (subjectWeight + options.objectColorShare * (1 - subjectWeight)) : subjectWeight;
}

std::vector<RankedContent> rankByFeatures(const SearchScope& scope, const DescribedExample& example,
                                          const StoredContents& stored, const FeatureModel& model, float subjectWeight,
                                          const Job& job)
{
    return Ranker{scope, example, stored, model, example.usable(subjectWeight), job}.rank();
}

} // namespace tinct
