#pragma once

#include "core/recognition/PhotoWords.h"
#include "core/recognition/Summary.h"

#include <bitset>

namespace tinct {

/// What is known of a photo. Method::Best needs only the summary, and the other methods only the words.
struct PhotoFeatures {
    Summary summary;
    PhotoWords words;
};

/// What the user said of a photo, as positions in the list of categories.
struct Labels {
    std::vector<int> in;
    std::vector<int> notIn;

    /// Such a photo stands for the rest of the library. It is probably in no category, but nobody has looked.
    [[nodiscard]] bool isBackground() const { return in.empty() && notIn.empty(); }
    [[nodiscard]] bool isIn(int category) const { return std::ranges::count(in, category) > 0; }
};

constexpr int foldCount = 5;

/// Some of the folds.
using Folds = std::bitset<foldCount>;

/// Each category needs `fewestExamples` photos in it and as many outside it.
struct TrainingSet {
    int categoryCount = 0;
    std::vector<PhotoFeatures> photos;
    std::vector<Labels> labels; ///< One for each photo.

    /// The fold of each photo. Every category is spread as evenly over the folds as it can be.
    [[nodiscard]] std::vector<int> folds() const;

    /// The categories, and one more class if some photos are in none.
    [[nodiscard]] int classCount() const;
};

} // namespace tinct
