#include "core/recognition/Codebook.h"

#include "core/numeric/KMeans.h"
#include "core/numeric/Pca.h"
#include "core/numeric/StoredMatrix.h"

namespace tinct {

Codebook::Codebook(const CodebookSpec& spec, const Matrix& descriptors, const Job& job)
    : m_cue(spec.cue)
{
    constexpr float tinyVariance = 1e-6F;
    const Pca pca = learnPca(descriptors, spec.dimensions);
    m_mean = pca.mean;
    m_axes = pca.axes.array().colwise() * pca.variances.array().max(tinyVariance).pow(-spec.whitening);
    prepareProjection();
    const Matrix points = m_projection.apply(descriptors);
    m_centers = kMeans(points, {.clusters = spec.words}, job);
    m_closeness = LinearMap::closenessTo(m_centers);

    const std::vector<std::uint32_t> words = nearestCenters(points, m_centers);
    Matrix scatter = Matrix::Zero(spec.words, spec.dimensions);
    Eigen::ArrayXf counts = Eigen::ArrayXf::Zero(spec.words);
    for (Eigen::Index row = 0; row < points.rows(); ++row) {
        scatter.row(words[row]) += (points.row(row) - m_centers.row(words[row])).cwiseAbs2();
        ++counts[words[row]];
    }
    constexpr float typicalPoints = 20; // Added to each word, which steadies the rare ones.
    scatter.rowwise() += (typicalPoints * scatter.colwise().sum() / counts.sum()).eval();
    counts += typicalPoints;
    m_precisions = (scatter.array().colwise() / counts).max(tinyVariance).sqrt().inverse();
    m_shares = counts / counts.sum();
}

Codebook::Codebook(const CodebookSpec& spec, ByteReader& reader)
    : m_cue(spec.cue)
    , m_mean(getMatrix(reader, 1, descriptorSize(spec.cue)))
    , m_axes(getMatrix(reader, spec.dimensions, descriptorSize(spec.cue)))
    , m_centers(getMatrix(reader, spec.words, spec.dimensions))
    , m_precisions(getMatrix(reader, spec.words, spec.dimensions))
    , m_shares(getMatrix(reader, spec.words, 1))
    , m_closeness(LinearMap::closenessTo(m_centers))
{
    prepareProjection();
}

void Codebook::write(ByteWriter& writer) const
{
    for (const Matrix* matrix : {&m_mean, &m_axes, &m_centers, &m_precisions, &m_shares}) {
        putMatrix(writer, *matrix);
    }
}

void Codebook::prepareProjection()
{
    const Eigen::VectorXf bias = -(m_axes * m_mean.row(0).transpose());
    m_projection = LinearMap(m_axes, {bias.data(), static_cast<std::size_t>(bias.size())});
}

Matrix Codebook::project(const DensePicture& picture, std::span<const Patch> patches) const
{
    constexpr std::size_t batch = 96; // Descriptors that stay in cache between being made and being projected.
    Matrix points(std::ssize(patches), m_axes.rows());
    for (std::size_t first = 0; first < patches.size(); first += batch) {
        const auto some = patches.subspan(first, std::min(batch, patches.size() - first));
        points.middleRows(static_cast<Eigen::Index>(first), std::ssize(some)) =
            m_projection.apply(picture.describe(m_cue, some));
    }
    return points;
}

std::vector<std::uint32_t> Codebook::wordsOf(const Matrix& points) const
{
    return m_closeness.largestOutputs(points);
}

} // namespace tinct
