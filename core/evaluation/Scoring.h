#pragma once

#include "core/evaluation/Benchmark.h"

namespace tinct::evaluation {

/// Indexes of photos, best first. One past a benchmark's photos stands for a further distractor.
using Ranking = std::vector<std::size_t>;

/// Gives up to `depth` results for one of a benchmark's queries, its own photo among them. Called from several threads.
using Ranker = std::function<Ranking(std::size_t query, std::size_t depth)>;

/// The `depth` photos with the highest scores, the first of them in a tie, and none that has `unranked`.
[[nodiscard]] Ranking bestScoring(std::span<const float> scores, std::size_t depth);
constexpr float unranked = -std::numeric_limits<float>::infinity();

/// The area under the precision-recall curve by trapezoids, as the Holidays protocol takes it. `ranks` are those of the
/// right answers that were found, rising from 0, of `wanted` in all.
[[nodiscard]] double averagePrecision(std::span<const std::size_t> ranks, std::size_t wanted);

struct QueryOutcome {
    std::size_t query = 0;
    double score = 0;
    Ranking first; ///< The first few results, other than the query.
};

struct Outcome {
    double score = 0;                  ///< mAP in %, or the UKB score out of 4.
    std::vector<QueryOutcome> queries; ///< Worst first.
};

[[nodiscard]] Outcome score(const Benchmark& benchmark, const Ranker& ranker, const Job& job = {});

} // namespace tinct::evaluation
