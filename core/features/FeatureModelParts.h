#pragma once

#include "core/features/Embedding.h"
#include "core/features/LocalFeatures.h"
#include "core/features/Vocabulary.h"

namespace tinct {

/// What training gives to a FeatureModel.
struct FeatureModelParts {
    static constexpr int shapeBits = 8 * sizeof(ShapeCode);
    static constexpr int colorBits = 8 * sizeof(ColorCode);

    /// From RootSIFT to the space of the vocabulary, which has a dimension for each bit of a ShapeCode. That space is
    /// turned at random, so the signs of a descriptor's offset from its word are its Hamming embedding.
    Matrix shapeProjection;
    Eigen::VectorXf shapeBias;
    /// One word of each mirror pair.
    Vocabulary vocabulary;
    /// For each mirror pair, whether or not the vocabulary is large enough to use it.
    std::vector<float> weights;
    /// For signatures over the built-in palette.
    Embedding colors;
};

} // namespace tinct
