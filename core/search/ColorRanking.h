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

/// Fills in the scores of some rows of a segment, from `first` on. It is called from several threads at once.
using BlockScorer = std::function<void(ColorRow first, std::span<float> scores)>;

/// The one scan of the library behind every ranking, on all cores.
[[nodiscard]] std::vector<RankedContent> rankByBlocks(const SearchScope& scope, const BlockScorer& score);

/// By the L1 distance between bag-of-colors signatures.
[[nodiscard]] std::vector<RankedContent> rankBySignature(const SearchScope& scope, ByteView signature);

/// By any score of a content's colors, such as ColorWish::satisfaction() or Sketch::similarity().
[[nodiscard]] std::vector<RankedContent> rankByColorRow(const SearchScope& scope,
                                                        const std::function<float(ColorRow)>& score);

} // namespace tinct
