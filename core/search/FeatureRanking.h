#pragma once

#include "core/base/Job.h"
#include "core/search/ColorRanking.h"
#include "core/search/PairScore.h"

#include <QImage>

namespace tinct {

/// A picture to search for, or the part of one that the user chose.
struct DescribedExample {
    QImage pixels;
    ColorSignature colors;  ///< In the snapshot's palette.
    LocalFeatures features; ///< From FeatureModel::extractQuery(). Relations are judged by these.
    bool isObject =
        false; ///< A region or a detail. Then only that is wanted, and not what surrounds it in its matches.
    std::optional<LocalFeatures> wideFeatures{}; ///< From extractWideQuery(). With them, the query is expanded too.

    /// The features that scores come from.
    [[nodiscard]] const LocalFeatures& rankingFeatures() const
    {
        return wideFeatures && wideFeatures->count() > 0 ? *wideFeatures : features;
    }

    /// The subject weight that applies. A picture without features has only its colors, and the colors of an object
    /// say little about those of a whole photo that shows it.
    [[nodiscard]] float usable(float subjectWeight) const;
};

/// What ranking reads from the catalog, for the short list only, from several threads at once.
struct StoredContents {
    std::function<LocalFeatures(ContentId)> features; ///< None, if it has none or they are damaged.
    std::function<QImage(ContentId)> thumbnail;       ///< Null, likewise.
};

/// The `best` ranking, and with a `subjectWeight` of 1 the `local` one: votes from the inverted file are fused with
/// global color, the short list is checked by geometry and given its relations, and the query is expanded from
/// what was verified. An example without features is ranked by color. The order does not depend on `scope.count`.
[[nodiscard]] std::vector<RankedContent> rankByFeatures(const SearchScope& scope, const DescribedExample& example,
                                                        const StoredContents& stored, const FeatureModel& model,
                                                        float subjectWeight, const Job& job = {});

} // namespace tinct
