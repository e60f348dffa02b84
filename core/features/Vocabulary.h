#pragma once

#include "core/base/Files.h"
#include "core/base/Job.h"
#include "core/numeric/Matrix.h"

namespace tinct {

struct VocabularyOptions {
    int cells = 128;        ///< Clusters of the first level, up to Vocabulary::widestLevel.
    int wordsPerCell = 256; ///< Likewise.
    std::uint32_t seed = 1;
};

/// Visual words for descriptors of any length, as a k-means tree of two levels (Nistér and Stewénius 2006) that is
/// searched in several cells at once. Centers take a byte a dimension and are used in place. Copies share their data.
class Vocabulary {
public:
    static constexpr int widestLevel = 1024;

    struct Neighbor {
        std::uint32_t word = 0;
        int form = 0;       ///< Which of the descriptor's forms is this near.
        float distance = 0; ///< Squared.
    };

    /// Uses the output of bytes() in place, or throws Error.
    explicit Vocabulary(SharedBytes bytes);

    /// Needs at least one point. The words depend on the points, their order and the options alone.
    [[nodiscard]] static Vocabulary learn(const MatrixView& points, const VocabularyOptions& options,
                                          const Job& job = {});

    [[nodiscard]] int size() const { return m_cells * m_wordsPerCell; }
    [[nodiscard]] int dimensions() const { return m_dimensions; }
    [[nodiscard]] ByteView bytes() const { return m_bytes.view(); }

    /// The nearest word to each point, among those of its `cellsToSearch` nearest cells.
    [[nodiscard]] std::vector<std::uint32_t> assign(const MatrixView& points, int cellsToSearch = 4) const;

    /// Up to `count` words near one descriptor, nearest first. Each row of `forms` is a form that the descriptor may
    /// take, such as itself and its mirror image; they compete for the cells and the words.
    [[nodiscard]] std::vector<Neighbor> nearest(const MatrixView& forms, int count, int cellsToSearch) const;

    /// A bit for each of the first 64 dimensions, set where a point (one row) is above the word's center.
    [[nodiscard]] std::uint64_t sidesOfCenter(std::uint32_t word, const MatrixView& point) const;

private:
    /// Offers the children of a node to `best`. Node 0 is the root, and node 1 + c is cell c.
    void searchNode(int node, const MatrixView& forms, int form, std::size_t count, std::vector<Neighbor>& best) const;
    [[nodiscard]] std::size_t firstChildOf(int node) const;

    SharedBytes m_bytes;
    int m_dimensions = 0;
    int m_cells = 0;
    int m_wordsPerCell = 0;
    float m_unit = 0;                       ///< What 1 in m_centers stands for.
    std::span<const float> m_squaredNorms;  ///< Of each node's children, padded to whole panels.
    std::span<const std::int8_t> m_centers; ///< Panel by panel, and in a panel dimension by dimension.
};

} // namespace tinct
