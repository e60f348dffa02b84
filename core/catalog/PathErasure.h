#pragma once

#include "core/catalog/Database.h"

/// Takes the paths of forgotten folders out of a catalog, or out of a backup of any schema version.
namespace tinct::catalog {

using IsForgotten = std::function<bool(const Path&)>;

/// The folders that were removed from the library, and their former places, as long as they are not erased. An empty
/// path stands for those that are left only in the catalog's free pages and log.
[[nodiscard]] std::vector<Path> forgottenPaths(Database& database);

/// Replaces all of them with `paths`.
void setForgottenPaths(Database& database, std::span<const Path> paths);

/// Clears the file that a category decision came from, and the folder that a saved search keeps to. Both stay.
void clearPathsInEntries(Database& database, const IsForgotten& isForgotten);

/// Deletes every row of any table that holds a forgotten path.
void deleteRowsWithPaths(Database& database, const IsForgotten& isForgotten);

/// Writes the database anew and empties its log, so that no deleted byte is left in either.
void purgeDeletedBytes(Database& database);

} // namespace tinct::catalog
