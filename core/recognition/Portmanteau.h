#pragma once

#include "core/numeric/LinearMap.h"
#include "core/recognition/WordStatistics.h"

namespace tinct {

/// The words tile the distributions over the classes. With few classes, many would be finer than those are known.
[[nodiscard]] constexpr int portmanteauWordCount(Eigen::Index classCount)
{
    return static_cast<int>(std::clamp<Eigen::Index>(64 * (classCount - 1) - 48, 16, 1024));
}

/// Divisive information-theoretic clustering (Dhillon, Mallela and Kumar 2003): k-means under KL divergence.
/// `distributions` has a positive row p(class | word) for each word, and `weights` the words' frequencies.
/// Returns the clusters' distributions.
[[nodiscard]] Matrix ditc(const Matrix& distributions, std::span<const float> weights, int clusters,
                          const Job& job = {});

/// The map whose largest output, for a distribution, is the cluster of least KL divergence from it.
[[nodiscard]] LinearMap closenessByDivergence(const Matrix& clusters);

/// Compresses the product of the shape and color vocabularies into portmanteauWordCount() words, each a distribution
/// over classes (van de Weijer and Khan, section 5). `statistics` is already raised to the cues' exponents.
[[nodiscard]] Matrix learnPortmanteau(const TrainingSet& set, const WordStatistics& statistics, const Job& job = {});

} // namespace tinct
