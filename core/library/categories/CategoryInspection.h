#pragma once

#include "core/library/categories/Categories.h"

/// Pictures of what the paper's methods see in a category. They follow the examples, whichever method was learned.
namespace tinct::categories {

/// A picture, clear where its colors speak for the category and gray elsewhere.
[[nodiscard]] QImage attentionOver(Library& library, CategoryId category, const QImage& pixels, const Job& job = {});

struct WordMontage {
    int word = 0;
    float probability = 0; ///< Of the category, given the word.
    QImage patches;
};

/// The Portmanteau words that speak most for the category, best first.
[[nodiscard]] std::vector<WordMontage> portmanteauMontages(Library& library, CategoryId category, int count,
                                                           const Job& job = {});

} // namespace tinct::categories
