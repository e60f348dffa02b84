#pragma once

#include "core/features/Region.h"
#include "core/features/ScaleSpace.h"

namespace tinct {

struct DetectorOptions {
    int count = 1024;     ///< Keypoints at most. There is no contrast threshold to set: the best ones are kept.
    float rivalShare = 1; ///< Below 1, adds a region for a second direction that is this strong; see oriented().
};

/// Hessian-Affine regions with their orientation (Mikolajczyk and Schmid 2004).
[[nodiscard]] std::vector<Region> detectRegions(const ScaleSpace& space, const DetectorOptions& options = {});

} // namespace tinct
