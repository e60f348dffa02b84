#include "core/recognition/PatchSample.h"

#include <Eigen/Core>

namespace tinct {

PatchSample sampleByWeight(std::span<const Patch> patches, std::span<const float> weights, int count)
{
    if (std::ssize(patches) <= count) {
        return {{patches.begin(), patches.end()}, {weights.begin(), weights.end()}};
    }
    // A patch is kept with the chance `weight / heavy`, or surely, and the chances should add up to `count`.
    const auto all = Eigen::ArrayXf::Map(weights.data(), std::ssize(weights));
    float heavy = all.sum() / static_cast<float>(count);
    for (int round = 0; round < 8; ++round) {
        heavy = all.min(heavy).sum() / static_cast<float>(count);
    }

    PatchSample sample;
    sample.patches.reserve(count);
    sample.weights.reserve(count);
    float owed = heavy / 2;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        owed += std::min(weights[index], heavy);
        if (owed >= heavy) {
            owed -= heavy;
            sample.patches.push_back(patches[index]);
            sample.weights.push_back(std::max(weights[index], heavy));
        }
    }
    return sample;
}

} // namespace tinct
