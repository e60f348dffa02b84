#pragma once

#include "core/numeric/Matrix.h"

#include <span>
#include <vector>

struct svm_node;

namespace tinct {

/// A photo's score is `coefficients . kernel(training photos, photo) + bias`.
struct SvmSolution {
    Eigen::RowVectorXf coefficients;
    float bias = 0;
};

/// Trains support vector machines on one kernel, with LIBSVM, from any thread.
class SvmTrainer {
public:
    /// The loss is the squared hinge, which amounts to a hard margin with `slack` added to the kernel's diagonal.
    /// The larger a photo's slack, the less its label is trusted.
    SvmTrainer(const Matrix& kernel, std::span<const float> slack);
    ~SvmTrainer();

    /// Each target is 1, -1, or 0 to leave that photo out.
    [[nodiscard]] SvmSolution train(std::span<const int> targets) const;

private:
    std::vector<svm_node> m_nodes;
};

} // namespace tinct
