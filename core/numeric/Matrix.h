#pragma once

#include <Eigen/Core>

namespace tinct {

/// A point, descriptor or center a row.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Some rows or columns of a Matrix, or mapped memory, without a copy.
using MatrixView = Eigen::Ref<const Matrix>;

} // namespace tinct
