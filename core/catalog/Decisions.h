#pragma once

#include "core/catalog/Database.h"
#include "core/search/Families.h"

/// What the user has decided about duplicates.
namespace tinct::catalog {

struct Distinction {
    ContentHash hash;
    int side = 0;
    std::size_t files = 0; ///< So many identical files of the content are wanted.
};

/// All that was decided about one content.
struct Distinctions {
    Sides sides;
    std::size_t files = 0;
};

DecisionId addDecision(Database& database, std::span<const Distinction> distinctions);

/// With no id, all of them. Returns how many contents they were about.
int removeDecisions(Database& database, std::optional<DecisionId> decision);

[[nodiscard]] std::map<ContentHash, Distinctions> distinctions(Database& database);

} // namespace tinct::catalog
