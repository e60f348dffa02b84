#pragma once

#include "core/evaluation/Photos.h"

#include <QRect>

namespace tinct::evaluation {

/// A query of the Oxford Buildings protocol (Philbin et al. 2007). Photos are indexes into a benchmark's list.
struct RegionQuery {
    std::size_t photo = 0;
    QRect region;                     ///< In the pixels of the upright photo.
    std::vector<std::size_t> right;   ///< The good and the OK photos, usually with the query's own.
    std::vector<std::size_t> ignored; ///< Junk: the building is hardly visible, so they count neither way.
};

/// Reads the ground truth anywhere below `folder`: the published NAME_query.txt, NAME_good.txt, NAME_ok.txt and
/// NAME_junk.txt, or a queries.json. It names those of `photos` that are in that folder. A query is left out, and so is
/// an answer, if its photo is not there; their names are added to `missing`. Throws Error if a file is malformed.
[[nodiscard]] std::vector<RegionQuery> readRegionQueries(const Path& folder, std::span<const LabelledPhoto> photos,
                                                         QStringList& missing);

} // namespace tinct::evaluation
