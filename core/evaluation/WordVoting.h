#pragma once

#include "core/evaluation/Scoring.h"
#include "core/features/Embedding.h"

namespace tinct::evaluation {

/// A photo's local features: an entry for each in every array that its model fills.
struct CodedFeatures {
    std::vector<std::uint32_t> words;
    std::vector<std::uint64_t> shapes; ///< Hamming embedding, all 64 bits.
    std::vector<std::uint64_t> colors; ///< The binary color signature, all 64 bits.

    /// A feature's signature with this many of its 64 bits given to color. Fewer bits of either kind are the first of
    /// more, so one pass over the photos serves every split.
    [[nodiscard]] std::uint64_t signature(std::size_t feature, int colorBits) const;
};

/// How two features under the same word vote.
struct Voting {
    bool comparesSignatures = false; ///< If not, each pair has one vote, which is the cosine of tf-idf bags of words.
    int colorBits = 0;
};

constexpr Voting bagOfWords;
constexpr Voting hammingEmbedding{true, 0};
constexpr Voting localBagOfColors{true, LbocEmbedding::publishedColorBits};

/// Ranks `photos` and then `distractors` through an inverted file, as in Jégou, Douze and Schmid 2010: votes are
/// weighted by the squared idf among all of them, and divided by the length of the photo's bag of words. There is one
/// word a feature and no geometry. `photos` must outlive the result.
[[nodiscard]] Ranker rankerByWords(std::span<const CodedFeatures> photos, Voting voting,
                                   std::span<const CodedFeatures> distractors = {});

} // namespace tinct::evaluation
