#pragma once

#include "core/numeric/Matrix.h"

#include <span>

namespace tinct {

/// The rows of all blocks, in order. A block without rows may have any width.
[[nodiscard]] Matrix stacked(std::span<const Matrix> blocks, Eigen::Index columns);

} // namespace tinct
