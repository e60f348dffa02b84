#pragma once

#include "core/base/Bytes.h"
#include "core/recognition/Method.h"

#include <vector>

namespace tinct {

/// With fewer, cross-validation would have to learn from a single photo.
constexpr int fewestExamples = 3;

/// A score from which a photo more likely belongs to a category than not.
constexpr float likelyScore = 0.5F;

/// How a method did on the examples, each judged by a classifier that had not seen it.
struct Evaluation {
    Method method = Method::Best;

    /// `confusion[actual][guessed]` counts photos. If some photos were in no category, a last row and column stand for
    /// none. Otherwise the best-scoring category is always the guess.
    std::vector<std::vector<int>> confusion;

    QString settings; ///< What cross-validation chose, in words.

    /// The share of right guesses from 0 to 1, as the mean over the rows.
    [[nodiscard]] double accuracy() const;

    void write(ByteWriter& writer) const;
    [[nodiscard]] static Evaluation read(ByteReader& reader);

    friend bool operator==(const Evaluation&, const Evaluation&) = default;
};

} // namespace tinct
