#pragma once

#include "core/base/Bytes.h"
#include "core/base/Job.h"
#include "core/numeric/LinearMap.h"
#include "core/recognition/DensePicture.h"

namespace tinct {

/// The shape of a codebook.
struct CodebookSpec {
    Cue cue = Cue::Shape;
    int words = 0;
    int dimensions = 0;  ///< Kept by PCA.
    float whitening = 0; ///< Each axis is divided by its variance to this power.
};

/// A visual vocabulary for one cue: a projection of its descriptors, and words among the projected points.
class Codebook {
public:
    /// Learns from descriptors of `spec.cue`.
    Codebook(const CodebookSpec& spec, const Matrix& descriptors, const Job& job);

    /// Reads what write() wrote for the same spec, or throws Error.
    Codebook(const CodebookSpec& spec, ByteReader& reader);

    void write(ByteWriter& writer) const;

    /// A point for each patch.
    [[nodiscard]] Matrix project(const DensePicture& picture, std::span<const Patch> patches) const;

    /// The nearest word to each point.
    [[nodiscard]] std::vector<std::uint32_t> wordsOf(const Matrix& points) const;

    [[nodiscard]] const Matrix& centers() const { return m_centers; }

    /// For each word, one over the deviation of its points along each axis.
    [[nodiscard]] const Matrix& precisions() const { return m_precisions; }

    /// The share of the training points that each word got.
    [[nodiscard]] const Matrix& shares() const { return m_shares; }

private:
    void prepareProjection();

    Cue m_cue;
    Matrix m_mean;
    Matrix m_axes;
    Matrix m_centers;
    Matrix m_precisions;
    Matrix m_shares;
    LinearMap m_projection;
    LinearMap m_closeness;
};

} // namespace tinct
