#pragma once

#include "core/catalog/Database.h"
#include "core/search/Families.h"

/// What the user has decided about duplicates, and what was moved to the trash.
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

struct TrashedFile {
    Path trashed;
    Path original;
};

/// The number of the latest batch of trashed files that has not been put back, or 0.
[[nodiscard]] std::int64_t lastTrashBatch(Database& database);
[[nodiscard]] std::vector<TrashedFile> trashedIn(Database& database, std::int64_t batch);
void addTrashed(Database& database, std::int64_t batch, const TrashedFile& file);
void removeTrashed(Database& database, const TrashedFile& file);

} // namespace tinct::catalog
