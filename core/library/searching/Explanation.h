#pragma once

#include "core/library/searching/Search.h"

#include <QPolygonF>
#include <QTransform>

namespace tinct {

/// One piece of the scene in both pictures. Each transform takes the circle of radius 1 around (0, 0) to an ellipse,
/// and (1, 0) to the end of its direction.
struct MatchedEllipses {
    QTransform inExample;
    QTransform inResult;
    float strength = 0; ///< About 1 for the very same look, and a few hundredths for a faint likeness.
};

/// Why a result has its score. Places are in each whole upright picture, taken as the unit square.
struct Explanation {
    // These four add up to the result's score.
    float color = 0;
    float features = 0;
    float geometry = 0;
    float others = 0; ///< From being the same file, or being like other results or examples.

    float colorSimilarity = 0;            ///< From 0 to 1, before weighting.
    std::vector<MatchedEllipses> matches; ///< Those that agree on one geometry, strongest first.
    QPolygonF outline; ///< The example, or its region, on the result. It may stick out. Empty if that is not known.
    bool isMirrored = false;
};

/// Compares an example with one result of a search by it. Takes about 20 ms.
[[nodiscard]] Explanation explainMatch(Library& library, const Example& example, const SearchResult& result,
                                       const MatchOptions& options, const Job& job = {});

} // namespace tinct
