#pragma once

#include "core/search/TopMatches.h"

#include <span>

namespace tinct {

using Ranking = std::vector<RankedContent>;

/// One ranking from those of several examples, each best first. What is like any liked example ranks well, what is
/// like all of them ranks best, and what is like a disliked one sinks. A content keeps its closest relation.
[[nodiscard]] Ranking combineRankings(std::span<const Ranking> liked, std::span<const Ranking> disliked,
                                      std::size_t count);

} // namespace tinct
