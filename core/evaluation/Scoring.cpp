#include "core/evaluation/Scoring.h"

#include "core/base/Parallel.h"

#include <QObject>

#include <algorithm>

namespace tinct::evaluation {
namespace {

constexpr std::size_t ukbDepth = 4;
constexpr std::size_t precisionDepth = 1000; ///< An answer further down adds a few thousandths to a query's precision.
constexpr std::size_t keptResults = 4;

QueryOutcome scoreQuery(const Benchmark& benchmark, const Ranker& ranker, std::size_t query)
{
    const RegionQuery question = benchmark.question(query);
    const auto isRight = [&](std::size_t photo) { return std::ranges::count(question.right, photo) > 0; };
    const auto isIgnored = [&](std::size_t photo) { return std::ranges::count(question.ignored, photo) > 0; };
    const bool isUkb = benchmark.protocol == Protocol::Ukb;
    const std::size_t groupSize = question.right.size() + question.ignored.size();
    Ranking ranking = ranker(query, isUkb ? keptResults + 1 : std::max(precisionDepth, 4 * groupSize));
    const auto amongFirst = std::ranges::count_if(std::span(ranking).first(std::min(ranking.size(), ukbDepth)),
                                                  [&](std::size_t photo) { return photo == query || isRight(photo); });

    std::erase_if(ranking, isIgnored);
    std::vector<std::size_t> ranks;
    for (std::size_t rank = 0; rank < ranking.size(); ++rank) {
        if (isRight(ranking[rank])) {
            ranks.push_back(rank);
        }
    }
    const auto kept = std::span(ranking).first(std::min(ranking.size(), keptResults));
    return {query,
            isUkb ? static_cast<double>(amongFirst) : 100 * averagePrecision(ranks, question.right.size()),
            {kept.begin(), kept.end()}};
}

} // namespace

Ranking bestScoring(std::span<const float> scores, std::size_t depth)
{
    Ranking ranking;
    for (std::size_t photo = 0; photo < scores.size(); ++photo) {
        if (scores[photo] > unranked) {
            ranking.push_back(photo);
        }
    }
    depth = std::min(depth, ranking.size());
    std::ranges::partial_sort(ranking, ranking.begin() + static_cast<std::ptrdiff_t>(depth), {},
                              [&](std::size_t photo) { return std::pair(-scores[photo], photo); });
    ranking.resize(depth);
    return ranking;
}

double averagePrecision(std::span<const std::size_t> ranks, std::size_t wanted)
{
    double area = 0;
    for (double found = 0; const std::size_t rank : ranks) {
        const double before = rank == 0 ? 1 : found / static_cast<double>(rank);
        area += (before + ++found / static_cast<double>(rank + 1)) / 2;
    }
    return area / static_cast<double>(wanted);
}

Outcome score(const Benchmark& benchmark, const Ranker& ranker, const Job& job)
{
    Outcome outcome{.queries = std::vector<QueryOutcome>(benchmark.queries.size())};
    parallelFor(benchmark.queries.size(), job, QObject::tr("Searching"),
                [&](std::size_t i) { outcome.queries[i] = scoreQuery(benchmark, ranker, benchmark.queries[i]); });
    std::ranges::stable_sort(outcome.queries, {}, &QueryOutcome::score);
    for (const QueryOutcome& query : outcome.queries) {
        outcome.score += query.score;
    }
    outcome.score /= static_cast<double>(outcome.queries.size());
    return outcome;
}

} // namespace tinct::evaluation
