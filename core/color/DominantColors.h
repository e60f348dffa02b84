#pragma once

#include "core/color/Lab.h"

#include <QImage>

#include <vector>

namespace tinct {

/// The commonest color of each 16 x 16 block of the picture at 256 x 256 (Wengert et al. 2011, section 2.1, steps 2
/// and 3), in whole numbers. Transparent blocks give none.
[[nodiscard]] std::vector<Lab> dominantBlockColors(const QImage& pixels, std::uint32_t seed);

} // namespace tinct
