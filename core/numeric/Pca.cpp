#include "core/numeric/Pca.h"

#include "core/numeric/LinearMap.h"

#include <Eigen/Eigenvalues>

namespace tinct {

Pca learnPca(const MatrixView& points, int axisCount)
{
    constexpr Eigen::Index chunkRows = 1024;
    const auto count = static_cast<double>(points.rows());
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(points.cols());
    for (const auto point : points.rowwise()) {
        sum += point.cast<double>();
    }
    const Eigen::RowVectorXf mean = (sum / count).cast<float>();

    Eigen::MatrixXd scatter = Eigen::MatrixXd::Zero(points.cols(), points.cols());
    for (Eigen::Index first = 0; first < points.rows(); first += chunkRows) {
        const Matrix columns =
            (points.middleRows(first, std::min(chunkRows, points.rows() - first)).rowwise() - mean).transpose();
        scatter += LinearMap(columns).apply(columns).cast<double>();
    }
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scatter / count); // Sorts by rising eigenvalue.
    return {mean, solver.eigenvectors().rightCols(axisCount).rowwise().reverse().transpose().cast<float>(),
            solver.eigenvalues().tail(axisCount).reverse().cast<float>()};
}

} // namespace tinct
