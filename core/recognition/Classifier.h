#pragma once

#include "core/recognition/Representation.h"

namespace tinct {

/// Scores photos for the categories that it was learned from. See Learner.
class Classifier {
public:
    /// A representation, and the rows that a photo's vector is multiplied with.
    struct Part {
        Representation representation;
        Matrix rows;
    };

    /// The parts' outputs are added. If `coefficients` is empty, there is one for each category. Otherwise there is one
    /// for each training photo, and `coefficients` turns their Gaussian forms into scores. See KernelMix.
    Classifier(WordStatistics statistics, std::vector<Part> parts, Matrix coefficients, Matrix biases);

    /// Reads what write() wrote, or throws Error.
    [[nodiscard]] static Classifier read(ByteReader& reader);
    void write(ByteWriter& writer) const;

    /// Whether it looks at photos' words rather than their summaries.
    [[nodiscard]] bool needsWords() const { return !m_parts.front().representation.isSummary(); }

    [[nodiscard]] int categoryCount() const { return static_cast<int>(m_biases.cols()); }

    /// A row for each photo and a column for each category, on all cores. Scores run from 0 to 1; see likelyScore.
    [[nodiscard]] Matrix score(std::span<const PhotoFeatures> photos) const;

private:
    [[nodiscard]] Matrix calibratedScores(std::span<const PhotoFeatures> photos,
                                          std::span<const Representer> representers) const;

    WordStatistics m_statistics;
    std::vector<Part> m_parts;
    Matrix m_coefficients;
    Matrix m_biases;
    std::vector<LinearMap> m_maps; ///< One for each part.
};

} // namespace tinct
