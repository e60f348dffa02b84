#pragma once

#include "core/library/searching/Query.h"
#include "core/search/FeatureRanking.h"

namespace tinct {

/// From 0 for a search by color alone to 1 for one by local features alone.
[[nodiscard]] float subjectWeightOf(const MatchOptions& options);

/// What a method needs of an example.
[[nodiscard]] DescribedExample describeExample(const Example& example, const Palette& palette,
                                               const MatchOptions& options);

/// None if the content was indexed by color only or by another model, or if they are damaged.
[[nodiscard]] LocalFeatures storedFeatures(Library& library, ContentId content);

/// The contents most like one example, best first, each with its relation. Whether one is identical is not known here.
[[nodiscard]] std::vector<RankedContent> rankByExample(Library& library, const SearchScope& scope,
                                                       const Example& example, const MatchOptions& options,
                                                       const Job& job);

} // namespace tinct
