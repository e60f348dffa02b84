#include "core/recognition/TrainingVectors.h"

#include "core/base/Parallel.h"

namespace tinct {
namespace {

// A tile stays in cache while other rows pass over it.
constexpr Eigen::Index tileRows = 96;
constexpr Eigen::Index tileColumns = 1024;

constexpr Eigen::Index blockFloats = 2 << 20; ///< But a block has at least two tiles, to keep two cores busy.

/// Adds `first * second^T` to `products`. If they are the same rows, only its lower triangle is whole.
void addProducts(const MatrixView& first, const MatrixView& second, Eigen::Ref<Matrix> products, const Job& job)
{
    parallelFor((second.rows() + tileRows - 1) / tileRows, [&](std::size_t tile) {
        const Eigen::Index top = static_cast<Eigen::Index>(tile) * tileRows;
        const Eigen::Index rows = std::min(tileRows, second.rows() - top);
        const Eigen::Index skipped = first.data() == second.data() ? top : 0;
        for (Eigen::Index left = 0; left < first.cols(); left += tileColumns) {
            job.throwIfCancelled();
            const Eigen::Index columns = std::min(tileColumns, first.cols() - left);
            products.block(skipped, top, first.rows() - skipped, rows) +=
                LinearMap(second.block(top, left, rows, columns))
                    .apply(first.block(skipped, left, first.rows() - skipped, columns));
        }
    });
}

} // namespace

TrainingVectors::TrainingVectors(const TrainingSet& set, const Representation& representation, Job job, Folds unseen)
    : m_set(set)
    , m_job(std::move(job))
    , m_folds(set.folds())
    , m_size(representation.size(set.classCount()))
    , m_blockRows(std::max<Eigen::Index>(blockFloats / m_size / tileRows, 2) * tileRows)
{
    for (int fold = 0; fold < foldCount; ++fold) {
        m_representers.emplace_back(
            representation, representation.isTopDown() ? countWords(set, Folds(unseen).set(fold)) : WordStatistics());
    }
}

Matrix TrainingVectors::rows(Eigen::Index first, Eigen::Index count) const
{
    Matrix vectors(std::min(count, std::ssize(m_folds) - first), m_size);
    parallelFor(vectors.rows(), [&](std::size_t row) {
        m_job.throwIfCancelled();
        const std::span vector(vectors.row(static_cast<Eigen::Index>(row)).data(), m_size);
        m_representers[m_folds[first + row]].write(m_set.photos[first + row], vector);
    });
    return vectors;
}

Matrix TrainingVectors::dotProducts() const
{
    const Eigen::Index count = std::ssize(m_folds);
    Matrix products = Matrix::Zero(count, count);
    for (Eigen::Index top = 0; top < count; top += m_blockRows) {
        const Matrix block = rows(top, m_blockRows);
        for (Eigen::Index left = 0; left < top; left += m_blockRows) {
            addProducts(block, rows(left, m_blockRows), products.block(top, left, block.rows(), m_blockRows), m_job);
        }
        addProducts(block, block, products.block(top, top, block.rows(), block.rows()), m_job);
    }
    products.triangularView<Eigen::StrictlyUpper>() = products.transpose();
    return products;
}

Matrix TrainingVectors::weightedSums(const Matrix& weights) const
{
    Matrix sums = Matrix::Zero(weights.rows(), m_size);
    for (Eigen::Index top = 0; top < weights.cols(); top += m_blockRows) {
        const Matrix block = rows(top, m_blockRows);
        sums.noalias() += weights.middleCols(top, block.rows()) * block;
    }
    return sums;
}

} // namespace tinct
