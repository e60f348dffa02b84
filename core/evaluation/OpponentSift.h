#pragma once

#include "core/features/Sift.h"

namespace tinct::evaluation {

constexpr int opponentSiftSize = 3 * siftSize;

/// OpponentSIFT (van de Sande, Gevers and Snoek 2010): a row for each region, with SIFT on red against green, on yellow
/// against blue, and on intensity. Like the one in the paper it is not invariant to rotation: each region is taken as
/// the upright circle of its area. `pixels` is the picture that the regions are in.
[[nodiscard]] Matrix describeOpponentSift(const QImage& pixels, std::span<const Region> regions);

} // namespace tinct::evaluation
