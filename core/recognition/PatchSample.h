#pragma once

#include "core/recognition/Patches.h"

#include <span>

namespace tinct {

/// Some patches that stand for all of a picture's.
struct PatchSample {
    std::vector<Patch> patches;
    std::vector<float> weights;
};

/// Keeps about `count` patches: all that are heavy, and every so many of the light ones, each of which then weighs as
/// much as those that it stands for. The weights must be positive.
[[nodiscard]] PatchSample sampleByWeight(std::span<const Patch> patches, std::span<const float> weights, int count);

} // namespace tinct
