#pragma once

#include "core/evaluation/ColorCodebook.h"
#include "core/evaluation/VectorRanking.h"
#include "core/evaluation/WordVoting.h"

namespace tinct::evaluation {

struct WordModel;

/// What is wanted of each photo.
struct Describers {
    std::vector<ColorCodebook> codebooks;
    bool wantsGist = false;
    const WordModel* sift = nullptr; ///< The other two need this one, whose regions they share.
    const WordModel* large = nullptr;
    const WordModel* opponent = nullptr;
};

/// An entry for each photo in each array, which is empty if it was not wanted.
struct Descriptions {
    std::vector<Vectors> histograms; ///< For each codebook.
    Vectors gists;
    std::vector<CodedFeatures> sift;
    std::vector<CodedFeatures> large;
    std::vector<CodedFeatures> opponent;
};

/// Decodes each photo once. No pixels or descriptors are kept, only about 20 kB of codes for each model.
[[nodiscard]] Descriptions describe(std::span<const LabelledPhoto> photos, const Describers& describers,
                                    const Observer& observer);

} // namespace tinct::evaluation
