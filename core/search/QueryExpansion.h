#pragma once

#include "core/base/Job.h"
#include "core/search/ColorRanking.h"
#include "core/search/PairScore.h"

#include <map>

namespace tinct {

/// A result in which spatial verification has found the query.
struct VerifiedResult {
    ContentId content{};
    float votes = 0;      ///< See LocalEvidence::allVotes().
    QTransform placement; ///< From the query's pixels to the result's (LocalFeatures::size).
};

/// Whether an alignment is sure enough for its result to be searched with. That takes less than showsSameScene().
[[nodiscard]] bool isVerified(const Alignment& alignment);

/// What is expanded.
struct ExpansionSeed {
    QSize size;                          ///< Of the query, in the pixels of its features.
    bool isObject = false;               ///< Then only what is within its frame is wanted, and not the scene around it.
    std::vector<VerifiedResult> results; ///< Of the direct search.
};

/// What other results say for a content.
struct IndirectEvidence {
    float votes = 0;              ///< To add to its direct ones. They are capped, so a strong direct match stays ahead.
    std::optional<ContentId> via; ///< The result that led to it most surely, if any did.
};

/// Query expansion by transitive closure (Chum et al. 2007). The stored features of a verified result that lie on the
/// query are searched with in turn, and what they verify may be searched with next. So a night view is found through
/// one at dusk. `featuresOf` is called from several threads at once.
[[nodiscard]] std::map<ContentId, IndirectEvidence> expandQuery(
    const SearchScope& scope, const ExpansionSeed& seed, const std::function<LocalFeatures(ContentId)>& featuresOf,
    const FeatureModel& model, const Job& job = {});

} // namespace tinct
