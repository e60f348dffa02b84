#pragma once

#include "core/evaluation/WordVoting.h"
#include "core/features/Embedding.h"
#include "core/features/Vocabulary.h"

#include <optional>

namespace tinct::evaluation {

/// What the published local methods learn for one kind of descriptor: visual words, and the medians behind their
/// binary signatures. The product's own FeatureModel has moved on from these.
struct WordModel {
    Vocabulary vocabulary;
    std::optional<LbocEmbedding> shapes; ///< With no bit for color.
    std::optional<LbocEmbedding> colors; ///< With all bits for color, over the built-in palette.

    /// The model of SIFT that ships with Tinct, so that `eval` needs no photos to train on.
    [[nodiscard]] static const WordModel& builtIn();

    /// For a model of SIFT that has both embeddings.
    [[nodiscard]] Bytes toBytes() const;

    /// Throws Error if the bytes are damaged.
    [[nodiscard]] static WordModel fromBytes(const SharedBytes& bytes);

    /// `colorSignatures` has a row for each of `descriptors`, if the model has colors.
    [[nodiscard]] CodedFeatures encode(const Matrix& descriptors, const Matrix& colorSignatures = {}) const;
};

/// Those of the paper's Table 3.
struct WordModels {
    WordModel sift;                    ///< 20,000 words.
    std::optional<WordModel> large;    ///< 200,000 words of SIFT, without embeddings.
    std::optional<WordModel> opponent; ///< 20,000 words of OpponentSIFT, without colors.
};

enum class WordModelSet : std::uint8_t { SiftOnly, All };

/// Learns from up to 4,000 evenly spaced photos, in about 1 MB of memory for each. A vocabulary is made smaller where
/// it would have under 20 descriptors a word. Throws Error if the photos have no features.
[[nodiscard]] WordModels learnWordModels(const TrainingPhotos& photos, WordModelSet wanted, const Job& job = {});

} // namespace tinct::evaluation
