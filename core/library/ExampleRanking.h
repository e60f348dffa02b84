#pragma once

#include "core/library/Query.h"
#include "core/search/ColorRanking.h"

namespace tinct {

/// The contents most like one example, best first, each with its relation. Whether one is identical is not known here.
[[nodiscard]] std::vector<RankedContent> rankByExample(Library& library, const SearchScope& scope,
                                                       const Example& example, const MatchOptions& options,
                                                       const Job& job);

} // namespace tinct
