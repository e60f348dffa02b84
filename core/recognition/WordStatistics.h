#pragma once

#include "core/recognition/TrainingSet.h"

namespace tinct {

/// The exponents on p(class | word) that weight the two cues in color attention and Portmanteau vocabularies.
struct CueExponents {
    float shape = 1;
    float color = 1;
};

constexpr CueExponents usualAttentionExponents{0, 2};
constexpr CueExponents usualPortmanteauExponents{2, 0.5F};

/// The paper's top-down information: p(class | word), with a row for each word and all classes equally likely.
struct WordStatistics {
    Matrix shape;
    Matrix color;

    [[nodiscard]] WordStatistics raisedTo(CueExponents exponents) const;

    /// For each patch, the product of its two words' rows.
    [[nodiscard]] Matrix attention(std::span<const PatchWords> patches) const;

    /// The same with rows that sum to 1: p(class | shape word, color word), if the cues are independent in a class.
    [[nodiscard]] Matrix posteriors(std::span<const PatchWords> patches) const;
};

/// Counts words over a set's photos, leaving out those of some folds.
[[nodiscard]] WordStatistics countWords(const TrainingSet& set, Folds without = {});

} // namespace tinct
