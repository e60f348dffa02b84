#pragma once

#include "core/numeric/Matrix.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tinct {

/// `x -> weights * x + bias` for many x. Eigen is compiled for baseline x86-64, so hot products go through this.
/// Each sum runs in input order whatever the vector width, so all processors with FMA give the same bits.
class LinearMap {
public:
    LinearMap() = default;
    /// `weights` has a row for each output. An empty `bias` is zero.
    explicit LinearMap(const MatrixView& weights, std::span<const float> bias = {});

    /// The map whose outputs rank `centers` by closeness to x: `c.x - |c|^2 / 2`, largest for the nearest.
    [[nodiscard]] static LinearMap closenessTo(const MatrixView& centers);

    /// A row of outputs for each row of `points`.
    [[nodiscard]] Matrix apply(const MatrixView& points) const;

    /// For each row of `points`, which output is largest; the first of them in a tie.
    [[nodiscard]] std::vector<std::uint32_t> largestOutputs(const MatrixView& points) const;

private:
    void multiply(const MatrixView& points, Matrix& padded) const;

    Eigen::Index m_outputs = 0;
    Matrix m_panels; ///< A row for each panel of outputs: their biases, then their weights input by input.
};

} // namespace tinct
