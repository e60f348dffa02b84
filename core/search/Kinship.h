#pragma once

#include "core/search/Alignment.h"
#include "core/search/Relation.h"

#include <QImage>

#include <functional>

namespace tinct {

/// One of two pictures whose relation is in question.
struct PictureEvidence {
    const LocalFeatures& features;
    /// A thumbnail or anything larger; null if there is none. Asked for only if the pair may be a copy or an edit.
    std::function<QImage()> pixels;
};

struct Kinship {
    Relation relation = Relation::Similar;
    QTransform placement; ///< For a copy or an edit: from the query to the result, each taken as the unit square.
};

/// Whether an alignment is beyond what chance gives two unrelated photos.
[[nodiscard]] bool showsSameScene(const Alignment& alignment);

/// Copy, Edit, SameScene or Similar. It is never Identical, which only the files' hashes can tell.
///
/// A copy or an edit is the same exposure: one picture lies within the other without perspective, nothing in it has
/// moved, and their pixels agree there. In doubt the answer is the looser relation, since users delete copies.
/// Pictures with too few features to align are compared frame on frame if their global `colorSimilarity` is high.
[[nodiscard]] Kinship kinshipBetween(const PictureEvidence& query, const PictureEvidence& result,
                                     const Alignment& alignment, float colorSimilarity);

} // namespace tinct
