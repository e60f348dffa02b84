#include "core/recognition/Classifier.h"

#include "core/base/Parallel.h"
#include "core/numeric/StoredMatrix.h"
#include "core/recognition/CrossValidation.h"
#include "core/recognition/Portmanteau.h"

namespace tinct {
namespace {

Representation readRepresentation(ByteReader& reader, int classCount)
{
    Representation representation{reader.get<Representation::Kind>(), reader.get<std::uint8_t>(),
                                  reader.get<CueExponents>()};
    reader.require(representation.kind <= Representation::Kind::Portmanteau);
    reader.require(representation.pyramidDepth <= (representation.isSummary() ? 0 : Representation::deepestPyramid));
    reader.require(classCount > 0 || !representation.isTopDown());
    const bool hasWords = representation.kind == Representation::Kind::Portmanteau;
    representation.portmanteau = getMatrix(reader, hasWords ? portmanteauWordCount(classCount) : 0, classCount);
    return representation;
}

} // namespace

Classifier::Classifier(WordStatistics statistics, std::vector<Part> parts, Matrix coefficients, Matrix biases)
    : m_statistics(std::move(statistics))
    , m_parts(std::move(parts))
    , m_coefficients(std::move(coefficients))
    , m_biases(std::move(biases))
{
    for (const Part& part : m_parts) {
        m_maps.emplace_back(part.rows);
    }
}

Classifier Classifier::read(ByteReader& reader)
{
    const auto [categories, classes, photos, partCount] = reader.get<std::array<std::uint16_t, 4>>();
    reader.require(categories > 0 && partCount > 0);
    WordStatistics statistics{getMatrix(reader, specOf(CodebookId::Shape).words, classes),
                              getMatrix(reader, specOf(CodebookId::Color).words, classes)};
    std::vector<Part> parts;
    while (parts.size() < partCount) {
        Part& part = parts.emplace_back(Part{readRepresentation(reader, classes)});
        part.rows = getMatrix(reader, photos > 0 ? photos : categories, part.representation.size(classes));
        reader.require(part.representation.isSummary() == parts.front().representation.isSummary());
    }
    Matrix coefficients = getMatrix(reader, categories, photos);
    return {std::move(statistics), std::move(parts), std::move(coefficients), getMatrix(reader, 1, categories)};
}

void Classifier::write(ByteWriter& writer) const
{
    for (const Eigen::Index count :
         {m_biases.cols(), m_statistics.shape.cols(), m_coefficients.cols(), std::ssize(m_parts)}) {
        writer.put(static_cast<std::uint16_t>(count));
    }
    putMatrix(writer, m_statistics.shape);
    putMatrix(writer, m_statistics.color);
    for (const auto& [representation, rows] : m_parts) {
        writer.put(representation.kind);
        writer.put(static_cast<std::uint8_t>(representation.pyramidDepth));
        writer.put(representation.exponents);
        putMatrix(writer, representation.portmanteau);
        putMatrix(writer, rows);
    }
    putMatrix(writer, m_coefficients);
    putMatrix(writer, m_biases);
}

Matrix Classifier::score(std::span<const PhotoFeatures> photos) const
{
    std::vector<Representer> representers;
    for (const Part& part : m_parts) {
        representers.emplace_back(part.representation, m_statistics);
    }
    constexpr std::size_t batch = 6; // As many as LinearMap multiplies at once; more would only fall out of cache.
    Matrix scores(std::ssize(photos), categoryCount());
    parallelFor((photos.size() + batch - 1) / batch, [&](std::size_t index) {
        const auto some = photos.subspan(index * batch, std::min(batch, photos.size() - index * batch));
        scores.middleRows(static_cast<Eigen::Index>(index * batch), std::ssize(some)) =
            calibratedScores(some, representers);
    });

    // A typical outsider gets 0.1 and a typical member 0.85. Unlike a logistic curve, this one never rounds to a tie.
    constexpr float steepness = 6;
    const Eigen::ArrayXXf excess = steepness * (scores.array() - memberThreshold);
    return 0.5F + 0.5F * excess / (1 + excess.abs());
}

Matrix Classifier::calibratedScores(std::span<const PhotoFeatures> photos,
                                    std::span<const Representer> representers) const
{
    Matrix outputs = Matrix::Zero(std::ssize(photos), m_parts.front().rows.rows());
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        Matrix vectors(std::ssize(photos), m_parts[part].rows.cols());
        for (Eigen::Index row = 0; row < vectors.rows(); ++row) {
            representers[part].write(photos[row], std::span(vectors.row(row).data(), vectors.cols()));
        }
        outputs += m_maps[part].apply(vectors);
    }
    if (m_coefficients.size() > 0) {
        outputs = (outputs.array() - 1).exp().matrix() * m_coefficients.transpose();
    }
    return outputs.rowwise() + m_biases.row(0);
}

} // namespace tinct
