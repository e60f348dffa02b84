#pragma once

#include "core/catalog/Database.h"
#include "core/catalog/Photo.h"

/// The rules for changing a library's folders. Paths are resolved ones; a change that makes no sense throws Error.
namespace tinct::folderRules {

/// Throws unless it is a directory or already one of the library's folders, and for a trash.
void checkAddable(Database& database, const Path& folder);

/// A directory that is a known folder under a new name takes that folder's place.
void add(Database& database, const Path& folder);

/// The new name of a folder that has been renamed in letter case alone or, inside another of the folders, in any
/// way. Any other renaming may be the user setting it aside.
[[nodiscard]] std::optional<Path> findRenamed(Database& database, const Path& folder);

void forget(Database& database, const Path& folder);
void relocate(Database& database, const Path& from, const Path& to);
void exclude(Database& database, const Path& subfolder);
void include(Database& database, const Path& subfolder);

/// See Library::removeMissing().
std::int64_t removeMissing(Database& database, const Path& folder);

/// Whether one of the library's folders was there at the last scan, and not just a mount point in its place.
[[nodiscard]] bool isOnline(Database& database, const Path& folder);

/// A path as the catalog spells it: resolved, unless it is known through a link that a scan followed.
[[nodiscard]] Path spelling(Database& database, const Path& path);

/// The filter with the spelling() of its folder.
[[nodiscard]] PhotoFilter spelled(Database& database, PhotoFilter filter);

} // namespace tinct::folderRules
