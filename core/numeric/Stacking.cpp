#include "core/numeric/Stacking.h"

#include <numeric>

namespace tinct {

Matrix stacked(std::span<const Matrix> blocks, Eigen::Index columns)
{
    Matrix all(std::transform_reduce(blocks.begin(), blocks.end(), Eigen::Index{0}, std::plus(),
                                     [](const Matrix& block) { return block.rows(); }),
               columns);
    for (Eigen::Index first = 0; const Matrix& block : blocks) {
        if (block.rows() > 0) {
            all.middleRows(first, block.rows()) = block;
            first += block.rows();
        }
    }
    return all;
}

} // namespace tinct
