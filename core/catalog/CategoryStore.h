#pragma once

#include "core/catalog/Category.h"
#include "core/catalog/Database.h"

/// Categories, and what the user decided about photos.
namespace tinct::catalog {

struct DecisionRecord {
    CategoryId category{};
    ContentHash hash;
    Decision decision = Decision::Member;
    Path source; ///< The file that it was added from. Empty if it was picked in the library.
};

[[nodiscard]] std::map<CategoryId, QString> categoryNames(Database& database);

/// Counting takes time. `likely` counts the open suggestions from `likelyScore` up.
[[nodiscard]] Category countedCategory(Database& database, CategoryId category, const QString& name, float likelyScore);

CategoryId addCategory(Database& database, const QString& name);
void renameCategory(Database& database, CategoryId category, const QString& name);
void removeCategory(Database& database, CategoryId category);

/// Replaces any earlier decision on that photo and category. It is dropped if the category is gone.
void saveDecision(Database& database, const DecisionRecord& record);

/// Those about photos that are in the library or kept as examples, by category and hash.
[[nodiscard]] std::vector<DecisionRecord> decisions(Database& database, std::optional<CategoryId> category = {});

[[nodiscard]] std::vector<ContentId> membersInLibrary(Database& database, CategoryId category);

/// Keeps a picture from outside the library for as long as there is a decision about it.
void saveExample(Database& database, ContentHash hash, ByteView thumbnail);
[[nodiscard]] std::optional<Bytes> exampleThumbnail(Database& database, ContentHash hash);

/// Whether a photo is in the library or kept as an example.
[[nodiscard]] bool isAtHand(Database& database, ContentHash hash);

} // namespace tinct::catalog
