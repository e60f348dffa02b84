#include "core/numeric/KMeans.h"

#include "core/base/Parallel.h"
#include "core/numeric/LinearMap.h"

#include <QObject>

#include <algorithm>
#include <numeric>
#include <random>

namespace tinct {

std::vector<std::uint32_t> nearestCenters(const MatrixView& points, const MatrixView& centers)
{
    constexpr Eigen::Index chunkRows = 1536;
    const LinearMap closeness = LinearMap::closenessTo(centers);
    std::vector<std::uint32_t> nearest(points.rows());
    parallelFor((points.rows() + chunkRows - 1) / chunkRows, [&](std::size_t chunk) {
        const Eigen::Index first = static_cast<Eigen::Index>(chunk) * chunkRows;
        std::ranges::copy(
            closeness.largestOutputs(points.middleRows(first, std::min(chunkRows, points.rows() - first))),
            nearest.begin() + first);
    });
    return nearest;
}

Matrix kMeans(const MatrixView& points, const KMeansOptions& options, const Job& job)
{
    std::vector<std::uint32_t> rows(points.rows());
    std::iota(rows.begin(), rows.end(), 0);
    return kMeans(points, rows, options, job);
}

Matrix kMeans(const MatrixView& distinct, std::span<const std::uint32_t> rows, const KMeansOptions& options,
              const Job& job)
{
    std::mt19937_64 random(options.seed);
    const auto anyPoint = [&] { return distinct.row(rows[random() % rows.size()]); };
    Matrix centers(options.clusters, distinct.cols());
    for (auto center : centers.rowwise()) {
        center = anyPoint();
    }

    std::vector<std::uint32_t> previous;
    for (int iteration = 0; iteration < options.iterations; ++iteration) {
        job.report(QObject::tr("Clustering"), iteration, options.iterations);
        std::vector<std::uint32_t> nearest = nearestCenters(distinct, centers);
        if (nearest == previous) {
            break;
        }
        // Summing offsets from the old center keeps single precision accurate over millions of points.
        Matrix offsets = Matrix::Zero(centers.rows(), centers.cols());
        std::vector<int> sizes(options.clusters);
        for (const std::uint32_t row : rows) {
            offsets.row(nearest[row]) += distinct.row(row) - centers.row(nearest[row]);
            ++sizes[nearest[row]];
        }
        for (int cluster = 0; cluster < options.clusters; ++cluster) {
            if (sizes[cluster] > 0) {
                centers.row(cluster) += offsets.row(cluster) / static_cast<float>(sizes[cluster]);
            } else {
                centers.row(cluster) = anyPoint();
            }
        }
        previous = std::move(nearest);
    }
    return centers;
}

} // namespace tinct
