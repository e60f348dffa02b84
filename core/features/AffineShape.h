#pragma once

#include "core/features/Region.h"
#include "core/features/ScaleSpace.h"

#include <span>

namespace tinct {

/// Reshapes each region, keeping its area, toward the ellipse in which gradients are equally strong in all directions
/// (Baumberg 2000; Mikolajczyk and Schmid 2004). A slanted view of a surface then gives the same patch.
void adaptShapes(const ScaleSpace& space, std::span<Region> regions);

/// Each region turned to its dominant gradient. Where a second direction has at least `rivalShare` of that one's
/// strength, the region follows again, turned that way; 1 gives no second directions.
[[nodiscard]] std::vector<Region> oriented(const ScaleSpace& space, std::span<const Region> regions, float rivalShare);

} // namespace tinct
