#pragma once

#include "core/color/ChosenColors.h"
#include "core/color/Metrics.h"
#include "core/library/searching/Example.h"

namespace tinct {

enum class SearchMethod : std::uint8_t {
    Best,  ///< Local features, global color and geometry together.
    Color, ///< The global bag of colors alone, which is the quickest.
    Local, ///< Local features alone.
};

/// How examples are compared with the library.
struct MatchOptions {
    SearchMethod method = SearchMethod::Best;
    float subjectWeight = 0.5F;           ///< For Best: from 0, "same colors", to 1, "same subject".
    ColorMetric metric = ColorMetric::L1; ///< For Best and Color. Another one ranks the best 500 by L1 again.
    bool isExpanded = true; ///< For Best and Local. Without query expansion the results come sooner, and miss more.
};

/// A search is by examples if there are any, else by chosen colors, else by sketch.
struct Query {
    std::vector<Example> like;
    std::vector<Example> unlike;
    std::vector<ChosenColor> colors;
    QImage sketch; ///< Of any size and format. What is transparent may be any color.
    MatchOptions match;
    PhotoFilter filter; ///< Applies before the results are cut.
    std::size_t top = 100;
};

} // namespace tinct
