#pragma once

#include "core/numeric/Matrix.h"

namespace tinct {

struct Pca {
    Eigen::RowVectorXf mean;
    Matrix axes;               ///< Orthonormal rows, by falling variance.
    Eigen::VectorXf variances; ///< Along each axis.
};

/// The first `axisCount` principal components of `points`.
[[nodiscard]] Pca learnPca(const MatrixView& points, int axisCount);

} // namespace tinct
