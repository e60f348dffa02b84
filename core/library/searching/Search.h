#pragma once

#include "core/library/searching/Query.h"
#include "core/search/Relation.h"

namespace tinct {

struct SearchResult {
    Photo photo;
    float score = 0; ///< From 0 to 1.
    Relation relation = Relation::Similar;
    Path via{}; ///< The photo through which it was found, if it does not match the example itself. Else empty.
};

/// The best `query.top` files whatever their scores, best first. The same library gives the same answer.
[[nodiscard]] std::vector<SearchResult> search(Library& library, const Query& query, const Job& job = {});

} // namespace tinct
