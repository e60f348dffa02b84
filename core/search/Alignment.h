#pragma once

#include "core/search/FeatureMatching.h"

#include <QTransform>

namespace tinct {

/// The matches between two pictures that agree on how one lies on the other.
struct Alignment {
    QTransform transform;              ///< A homography from the query's pixels to the result's (LocalFeatures::size).
    std::vector<FeatureMatch> inliers; ///< No place in either picture is in two of them.
    float weight = 0;                  ///< Of all inliers.
    bool isMirrored = false;
};

/// The geometric check. Each of the best matches proposes the affine map between its two ellipses (Philbin et al.
/// 2007), and the best supported is refined on its inliers (Chum et al. 2003). Nothing in it is random.
[[nodiscard]] Alignment align(const LocalFeatures& query, const LocalFeatures& result,
                              std::vector<FeatureMatch> matches);

} // namespace tinct
