#pragma once

#include "core/search/FeatureMatching.h"
#include "core/search/TransformFit.h"

namespace tinct {

/// The matches between two pictures that agree on how one lies on the other.
struct Alignment {
    QTransform transform;               ///< A homography from the query's pixels to the result's (LocalFeatures::size).
    std::vector<FeatureMatch> inliers;  ///< No place in either picture is in two of them.
    std::vector<FeatureMatch> outliers; ///< The other matches, best first; the weakest are left out.
    float weight = 0;                   ///< Of the inliers.
    float coverage = 0; ///< The share of a picture that the inliers spread over, in the one where it is larger.
    bool isMirrored = false;
};

/// A match's two ellipses. If it is mirrored the second is left-handed, so that one map takes the first onto it.
[[nodiscard]] RegionPair regionsOf(const FeatureMatch& match, const LocalFeatures& query, const LocalFeatures& result);

/// The geometric check. Each of the best matches proposes the affine map between its two ellipses (Philbin et al.
/// 2007), and the best supported is refined on its inliers (Chum et al. 2003). Nothing in it is random.
[[nodiscard]] Alignment align(const LocalFeatures& query, const LocalFeatures& result,
                              std::vector<FeatureMatch> matches);

} // namespace tinct
