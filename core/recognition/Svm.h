#pragma once

#include "core/numeric/Matrix.h"

#include <span>

namespace tinct {

/// A photo's score is `coefficients . kernel(training photos, photo) + bias`.
struct SvmSolution {
    Eigen::RowVectorXf coefficients;
    float bias = 0;
};

/// Trains a support vector machine. The loss is the squared hinge, which amounts to a hard margin with `slack` added to
/// the kernel's diagonal: the larger a photo's slack, the less its label is trusted. Each target is 1, -1, or 0 to
/// leave that photo out.
[[nodiscard]] SvmSolution trainSvm(const Matrix& kernel, std::span<const float> slack, std::span<const int> targets);

} // namespace tinct
