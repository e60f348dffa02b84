#pragma once

#include "core/color/ChosenColors.h"
#include "core/index/Snapshot.h"
#include "core/search/TopMatches.h"

#include <functional>

namespace tinct {

/// What is searched, and how much of it is wanted back.
struct SearchScope {
    const Snapshot& snapshot;
    const ContentSet& allowed; ///< Live, and passing the filter.
    std::size_t count;
};

/// By the L1 distance between bag-of-colors signatures.
[[nodiscard]] std::vector<RankedContent> rankBySignature(const SearchScope& scope, ByteView signature);

/// By any score of a content's colors, such as ColorWish::satisfaction() or Sketch::similarity().
[[nodiscard]] std::vector<RankedContent> rankByColorRow(const SearchScope& scope,
                                                        const std::function<float(ColorRow)>& score);

} // namespace tinct
