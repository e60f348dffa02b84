#pragma once

#include "core/color/PaletteLearning.h"
#include "core/features/FeatureModel.h"

namespace tinct {

struct TrainingOptions {
    int cells = 128; ///< With `wordsPerCell`, the shape of the vocabulary, which has at most 32,768 mirror pairs.
    int wordsPerCell = 256;
};

/// Learns a FeatureModel from up to 4,000 evenly spaced photos, on all cores and in about 1 MB of memory for each.
/// `palette` must be the one that will be built in beside the model. The same photos give the same bytes.
/// Throws Error if the photos have no features.
[[nodiscard]] FeatureModel trainFeatureModel(std::size_t photoCount, const PhotoSource& photo, const Palette& palette,
                                             const TrainingOptions& options = {}, const Job& job = {});

} // namespace tinct
