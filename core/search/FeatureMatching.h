#pragma once

#include "core/features/Votes.h"

namespace tinct {

/// Two features with the same word, or its mirror image, and near codes.
struct FeatureMatch {
    std::uint16_t query = 0; ///< Index in the first picture's features.
    std::uint16_t result = 0;
    float weight = 0; ///< Its vote: about 1 for equal codes, and a few hundredths for most chance matches.
    bool isMirrored = false;
};

/// All matches between two pictures, either of which may be a query or stored. Matches that compete for a place, as on
/// a brick wall, share their weight (Jégou, Douze and Schmid 2009).
[[nodiscard]] std::vector<FeatureMatch> matchFeatures(const LocalFeatures& query, const LocalFeatures& result,
                                                      const FeatureModel& model);

/// The same with other weights than the usual ones, which the tests for relations depend on.
[[nodiscard]] std::vector<FeatureMatch> matchFeatures(const LocalFeatures& query, const LocalFeatures& result,
                                                      const FeatureModel& model, const VoteTable& table);

} // namespace tinct
