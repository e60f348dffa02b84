#pragma once

#include "core/base/Job.h"
#include "core/search/ColorRanking.h"
#include "core/search/PairScore.h"

#include <QImage>

namespace tinct {

/// A picture to search for, or the part of one that the user chose.
struct DescribedExample {
    QImage pixels;
    ColorSignature colors; ///< In the snapshot's palette.
    LocalFeatures features;
    bool isRegion = false; ///< Then only that part is wanted, and not what surrounds it in its matches.

    /// The subject weight that applies: a picture without features has only its colors.
    [[nodiscard]] float usable(float subjectWeight) const { return features.count() == 0 ? 0 : subjectWeight; }
};

/// What ranking reads from the catalog, for the short list only, from several threads at once.
struct StoredContents {
    std::function<LocalFeatures(ContentId)> features; ///< None, if it has none or they are damaged.
    std::function<QImage(ContentId)> thumbnail;       ///< Null, likewise.
};

/// The `best` ranking, and with a `subjectWeight` of 1 the `local` one: votes from the inverted file are fused with
/// global color, the short list is checked by geometry and given its relations, and its best matches vouch for their
/// own. An example without features is ranked by color. The order does not depend on `scope.count`.
[[nodiscard]] std::vector<RankedContent> rankByFeatures(const SearchScope& scope, const DescribedExample& example,
                                                        const StoredContents& stored, const FeatureModel& model,
                                                        float subjectWeight, const Job& job = {});

} // namespace tinct
