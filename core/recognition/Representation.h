#pragma once

#include "core/recognition/WordStatistics.h"

namespace tinct {

/// A way to turn a photo into a unit vector, so that a dot product is the kernel between two photos. Histograms are
/// stored as their roots, which makes that the Hellinger kernel.
struct Representation {
    enum class Kind : std::uint8_t {
        SummaryOpponent,
        SummaryShape,
        SummaryColor,
        Shape,
        Color,
        Early,
        Product,
        Attention,
        Portmanteau
    };

    static constexpr int deepestPyramid = 2;

    Kind kind = Kind::Shape;
    int pyramidDepth = 0;   ///< Adds histograms of 2 x 2 cells, then of 4 x 4 (Lazebnik, Schmid and Ponce 2006).
    CueExponents exponents; ///< For Attention and Portmanteau.
    Matrix portmanteau;     ///< The result of learnPortmanteau().

    [[nodiscard]] bool isSummary() const { return kind < Kind::Shape; }

    /// Whether it depends on the categories, through WordStatistics.
    [[nodiscard]] bool isTopDown() const { return kind >= Kind::Attention; }

    [[nodiscard]] Eigen::Index size(int classCount) const;
};

/// Applies a representation to photos, from any thread.
class Representer {
public:
    /// `representation` must outlive it. `statistics` may be empty unless the representation is top-down.
    Representer(const Representation& representation, const WordStatistics& statistics);

    void write(const PhotoFeatures& photo, std::span<float> vector) const;

    /// For a representation that is one histogram: the word of each patch.
    [[nodiscard]] std::vector<std::uint32_t> wordsOf(const PhotoWords& photo) const;

private:
    const Representation& m_representation;
    WordStatistics m_statistics;
    LinearMap m_portmanteau;
};

} // namespace tinct
