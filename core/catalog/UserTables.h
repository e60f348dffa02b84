#pragma once

#include "core/catalog/Database.h"

/// The tables named user_*, taken together. They hold what users entered, which nothing can make again.
namespace tinct::catalog {

/// By the table's name.
using RowCounts = std::map<std::string, std::int64_t>;

[[nodiscard]] RowCounts countUserRows(Database& database);

/// Throws DamagedDatabase if SQLite finds fault with one of them.
void checkUserTables(Database& database);

/// Copies them as they are at one moment, with the schema's version, into a database that holds nothing else.
void exportUserTables(const Path& catalog, const Path& target);

/// Replaces the rows of a catalog's user tables with those in `source`, which has the same schema version. Folders are
/// added to those that it has, since removing one would drop all that is stored of its photos.
void importUserTables(Database& catalog, const Path& source);

/// Each place that a folder of the library has had, with the place that it has now.
[[nodiscard]] std::vector<std::pair<Path, Path>> formerPlaces(Database& database);

} // namespace tinct::catalog
