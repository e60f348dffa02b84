#pragma once

#include "core/search/Alignment.h"

namespace tinct {

/// What local features say about two pictures. Votes are scaled by voteScale() of both.
struct LocalEvidence {
    float votes = 0;         ///< Of all matches.
    float geometryVotes = 0; ///< More, for the matches that keep their direction and size or fit the alignment.
    Alignment alignment;

    [[nodiscard]] float allVotes() const { return votes + geometryVotes; }
};

/// Spatial verification for ranking. The alignment is found from shapes alone, so a change of light cannot hide it.
/// Local color then weighs the votes, which separates things that differ only in their colors.
[[nodiscard]] LocalEvidence weighEvidence(const LocalFeatures& query, const LocalFeatures& result,
                                          const FeatureModel& model);

/// What each cue adds to a score.
struct ScoreParts {
    float color = 0;
    float features = 0;
    float geometry = 0;

    /// From 0 to below 1.
    [[nodiscard]] float total() const { return color + features + geometry; }
};

/// Fuses the cues. Votes count by their logarithm above the level of chance, so color decides among weak matches and
/// cannot outvote a strong one: a gray copy or a small crop still comes first.
/// `subjectWeight` is from 0, "same colors", to 1, "same subject"; the cues are balanced at 0.5.
[[nodiscard]] ScoreParts scoreParts(float colorSimilarity, float votes, float geometryVotes, float subjectWeight);

} // namespace tinct
