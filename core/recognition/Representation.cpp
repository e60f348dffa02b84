#include "core/recognition/Representation.h"

#include "core/recognition/Portmanteau.h"

namespace tinct {
namespace {

using Kind = Representation::Kind;

/// The cells in a pyramid's levels before `level`.
int cellsBefore(int level)
{
    return ((1 << 2 * level) - 1) / 3;
}

/// The length of the vector for one cell of the pyramid.
Eigen::Index cellSize(Kind kind, Eigen::Index classCount)
{
    switch (kind) {
    case Kind::Product:
        return productWordCount;
    case Kind::Attention:
        return classCount * specOf(CodebookId::Shape).words;
    case Kind::Portmanteau:
        return portmanteauWordCount(classCount);
    default:
        static_assert(static_cast<CodebookId>(Kind::Early) == CodebookId::Early);
        const auto vocabulary = static_cast<CodebookId>(kind);
        return kind < Kind::Shape ? summarySize(vocabulary) : specOf(vocabulary).words;
    }
}

} // namespace

Eigen::Index Representation::size(int classCount) const
{
    return cellSize(kind, classCount) * cellsBefore(pyramidDepth + 1);
}

Representer::Representer(const Representation& representation, const WordStatistics& statistics)
    : m_representation(representation)
    , m_statistics(representation.isTopDown() ? statistics.raisedTo(representation.exponents) : WordStatistics())
    , m_portmanteau(closenessByDivergence(representation.portmanteau))
{
}

std::vector<std::uint32_t> Representer::wordsOf(const PhotoWords& photo) const
{
    const Kind kind = m_representation.kind;
    if (kind == Kind::Portmanteau) {
        return m_portmanteau.largestOutputs(m_statistics.posteriors(photo.words()));
    }
    const auto word = kind == Kind::Color   ? &PatchWords::color
                    : kind == Kind::Early   ? &PatchWords::early
                    : kind == Kind::Product ? &PatchWords::product
                                            : &PatchWords::shape;
    std::vector<std::uint32_t> words(photo.words().size());
    std::ranges::transform(photo.words(), words.begin(), word);
    return words;
}

void Representer::write(const PhotoFeatures& photo, std::span<float> vector) const
{
    const Kind kind = m_representation.kind;
    if (m_representation.isSummary()) {
        photo.summary.unpack(static_cast<CodebookId>(kind), vector);
        return;
    }

    // A patch adds 1 to its word (equations 1 and 3), or its attention for each class (equation 4).
    const std::vector<std::uint32_t> words = wordsOf(photo.words);
    const Matrix votes =
        kind == Kind::Attention ? m_statistics.attention(photo.words.words()) : Matrix::Ones(std::ssize(words), 1);
    const Eigen::Index wordCount = cellSize(kind, m_statistics.shape.cols()) / votes.cols();
    auto histograms = Matrix::Map(vector.data(), std::ssize(vector) / votes.cols(), votes.cols());
    histograms.setZero();
    const int depth = m_representation.pyramidDepth;
    const std::vector<Patch> patches = depth > 0 ? photo.words.patches() : std::vector<Patch>(words.size());
    for (int level = 0; level <= depth; ++level) {
        const int side = 1 << level;
        const float weight = 1 / static_cast<float>(side); // Subjects move about, so finer levels count for less.
        for (Eigen::Index patch = 0; patch < votes.rows(); ++patch) {
            const QPointF center = patches[patch].area.center() * side;
            const int cell = cellsBefore(level) + static_cast<int>(center.y()) * side + static_cast<int>(center.x());
            histograms.row(cell * wordCount + words[patch]) += weight * votes.row(patch);
        }
    }
    auto values = Eigen::ArrayXf::Map(vector.data(), std::ssize(vector));
    values = (values * (1 / values.sum())).sqrt();
}

} // namespace tinct
