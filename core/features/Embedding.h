#pragma once

#include "core/numeric/Matrix.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tinct {

/// Turns descriptors into codes of up to 64 bits whose Hamming distance follows the descriptors' own: each bit says
/// whether a projection is above its threshold.
struct Embedding {
    Matrix projection; ///< A row for each bit.
    Matrix thresholds; ///< A row for each visual word, or a single row for all.

    /// Sets each threshold to the median of its projection, which makes the bits balanced. With `words`, one for each
    /// descriptor, every word has its own medians.
    [[nodiscard]] static Embedding atMedians(Matrix projection, const MatrixView& descriptors,
                                             std::span<const std::uint32_t> words = {}, int vocabularySize = 1);

    [[nodiscard]] int bits() const { return static_cast<int>(projection.rows()); }

    /// A code for each row, with the first projection in the lowest bit. `words` is as for atMedians().
    [[nodiscard]] std::vector<std::uint64_t> encode(const MatrixView& descriptors,
                                                    std::span<const std::uint32_t> words = {}) const;
};

/// `rows` random orthonormal directions, the projection of Hamming embedding (Jégou, Douze and Schmid 2010).
/// With more rows than `columns`, the columns are orthonormal instead.
[[nodiscard]] Matrix randomOrthogonalProjection(int rows, int columns, std::uint32_t seed);

/// The first `rows` rows of a random square matrix of zeros and ones with eight ones in each row and each column: the
/// projection of local color signatures (Wengert, Douze and Jégou 2011, section 3.2). `columns` is at least 8.
[[nodiscard]] Matrix sparseProjection(int rows, int columns, std::uint32_t seed);

/// The paper's 64-bit signature: Hamming embedding of SIFT in the low bits, the binary color signature in the rest.
struct LbocEmbedding {
    static constexpr int bits = 64;
    static constexpr int publishedColorBits = 16;

    Embedding shape;
    Embedding color;

    /// `colorBits` is from 0, which is plain Hamming embedding and needs no `colors`, to 64.
    [[nodiscard]] static LbocEmbedding learn(const MatrixView& shapes, const MatrixView& colors,
                                             std::span<const std::uint32_t> words, int vocabularySize,
                                             int colorBits = publishedColorBits);

    [[nodiscard]] std::vector<std::uint64_t> encode(const MatrixView& shapes, const MatrixView& colors,
                                                    std::span<const std::uint32_t> words) const;
};

} // namespace tinct
