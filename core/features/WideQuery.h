#pragma once

#include "core/features/FeatureModel.h"

#include <QRectF>

namespace tinct {

/// Whether a picture has so few pixels that it is more likely a detail of a photo than all of one.
[[nodiscard]] bool isLikelyDetail(QSize size);

/// Query features that find more than FeatureModel::extractQuery() does, and take longer to search with. Each region
/// is listed under more words (multiple assignment, Jégou, Douze and Schmid 2010), and a likely detail is described
/// near the size that it has in a stored photo.
[[nodiscard]] LocalFeatures extractWideQuery(const QImage& pixels, const FeatureModel& model);

/// The same for `pixels` that show the rectangle `part` of the picture `whole`, perhaps in more detail. All features
/// lie within the part, whose corner is their origin. What surrounds it only completes the patches at its edge.
[[nodiscard]] LocalFeatures extractWideQuery(const QImage& pixels, const QImage& whole, const QRectF& part,
                                             const FeatureModel& model);

} // namespace tinct
