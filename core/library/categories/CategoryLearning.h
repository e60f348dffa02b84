#pragma once

#include "core/library/categories/Categories.h"
#include "core/recognition/Evaluation.h"

/// Learning categories from their examples, and scoring pictures. Scores run from 0 to 1; see likelyScore.
namespace tinct::categories {

/// How well some methods tell the categories apart.
struct Assessment {
    QStringList names; ///< Of the rows of each confusion matrix.
    std::vector<Evaluation> evaluations;

    friend bool operator==(const Assessment&, const Assessment&) = default;
};

/// Learns all categories that have enough examples, in place of what was learned before. Returns its one evaluation.
Assessment learn(Library& library, Method method, const Job& job = {});

/// Learns again by the same method if the user has decided anything since, and returns whether it did.
bool learnIfOutdated(Library& library, const Job& job = {});

/// Cross-validates every method that can take this many categories. What was learned stays as it is.
[[nodiscard]] Assessment compareMethods(Library& library, const Job& job = {});

struct LearningState {
    std::optional<Assessment> learned; ///< What the last learn() returned.
    bool isCurrent = false;            ///< Whether that saw all of today's decisions.
    bool isRanked = false;             ///< Whether rankIfOutdated() has since seen all of today's photos.
};

[[nodiscard]] LearningState learningState(Library& library);

struct CategoryScore {
    QString category;
    float score = 0;
};

struct PictureScores {
    std::vector<CategoryScore> scores; ///< Every category, best first. One that has not been learned scores 0.
    QString problem;                   ///< Why there are none, naming the file.
};

/// Scores picture files, in the library or not, in order.
[[nodiscard]] std::vector<PictureScores> scorePictures(Library& library, std::span<const Path> pictures,
                                                       const Job& job = {});

} // namespace tinct::categories
