#pragma once

#include "core/color/Metrics.h"
#include "core/color/Signature.h"
#include "core/evaluation/Scoring.h"

namespace tinct::evaluation {

/// A vector for each photo. One that is empty or all zero is never found, and finds nothing.
using Vectors = std::vector<std::vector<float>>;

/// The earth mover's distance ranks this many of the nearest by L1 again, and leaves the rest in their order.
constexpr std::size_t earthMoversShortList = 100;

/// How histograms are compared. The default is the paper's BOC.
struct ColorRecipe {
    SignatureOptions signature;
    ColorMetric metric = ColorMetric::L1;
    bool hasUnitLength = false; ///< In place of a sum of 1. L2 then ranks as the cosine does.
};

/// Each signature of the recipe, with the idf that these very histograms have, as published.
[[nodiscard]] Vectors signaturesOf(const Vectors& histograms, const ColorRecipe& recipe = {});

/// Ranks by exhaustive search. Only the earth mover's distance needs `colors`.
[[nodiscard]] Ranker rankerByDistance(Vectors vectors, ColorMetric metric, std::span<const Lab> colors = {});

} // namespace tinct::evaluation
