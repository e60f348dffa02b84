#pragma once

#include "core/recognition/Patches.h"

#include <QImage>

#include <span>

namespace tinct {

/// For each patch, from 0 to 1, how much it looks like part of the photo's subject: whether its color is more common
/// near the center than near the edges.
[[nodiscard]] std::vector<float> foregroundWeights(const QImage& pixels, std::span<const Patch> patches);

} // namespace tinct
