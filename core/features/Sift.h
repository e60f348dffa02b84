#pragma once

#include "core/features/Region.h"
#include "core/features/ScaleSpace.h"
#include "core/numeric/Matrix.h"

#include <span>

namespace tinct {

constexpr int siftSize = 128; ///< 4 x 4 cells of 8 gradient directions.

/// A row for each region: its SIFT descriptor (Lowe 2004, section 6), of unit length, or zero where all is flat.
/// The regions may come from another plane of the same size.
[[nodiscard]] Matrix describeRegions(const ScaleSpace& space, std::span<const Region> regions);

/// RootSIFT (Arandjelović and Zisserman 2012): Euclidean distance between rows becomes Hellinger distance.
void takeRoots(Matrix& descriptors);

/// The descriptors that the same regions have in the mirrored picture. Mirroring only reorders a descriptor's bins.
[[nodiscard]] Matrix mirroredDescriptors(const MatrixView& descriptors);

} // namespace tinct
