#pragma once

#include "core/base/Job.h"
#include "core/numeric/Matrix.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tinct {

struct KMeansOptions {
    int clusters = 256;
    int iterations = 20; ///< At most; it ends sooner when no point moves.
    std::uint32_t seed = 1;
};

/// Lloyd's algorithm on all cores, from a random sample of `points`, of which there must be at least one.
/// The centers depend on the points, their order and the seed alone. With too few distinct points, some repeat.
[[nodiscard]] Matrix kMeans(const MatrixView& points, const KMeansOptions& options, const Job& job = {});

/// The same for points that repeat: they are these `rows` of `distinct`, each of which is assigned only once a round.
[[nodiscard]] Matrix kMeans(const MatrixView& distinct, std::span<const std::uint32_t> rows,
                            const KMeansOptions& options, const Job& job = {});

/// The row of `centers` nearest to each point, on all cores. For the same centers again and again, keep a LinearMap.
[[nodiscard]] std::vector<std::uint32_t> nearestCenters(const MatrixView& points, const MatrixView& centers);

} // namespace tinct
