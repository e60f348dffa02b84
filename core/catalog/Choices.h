#pragma once

#include "core/catalog/Choice.h"
#include "core/catalog/Database.h"
#include "core/catalog/Photo.h"

/// The user's folder rules and marks.
namespace tinct::catalog {

/// By path. A rule whose folder was renamed is listed under the new name.
[[nodiscard]] std::vector<CleanupRule> cleanupRules(Database& database);
void addCleanupRule(Database& database, const CleanupRule& rule);

/// Removes a folder's rules of one kind, or of both. Returns how many there were.
int removeCleanupRules(Database& database, const Path& folder, std::optional<CleanupRule::Kind> kind);

[[nodiscard]] std::multimap<ContentHash, FileChoice> choices(Database& database, ReviewKind review);

/// Replaces any earlier choice about that file. Choice::Kind::None only removes it. A mark as a smaller copy does
/// not replace a choice to keep the file, which the user may have made while the copy was being checked.
void saveChoice(Database& database, ReviewKind review, const FileChoice& file);

/// Removes the choices of both reviews about a file that has gone to the trash.
void removeChoices(Database& database, const Photo& photo);

/// Makes `keeper` a member of each category that `removed` is in, unless the user has said that it is none.
void inheritCategories(Database& database, ContentHash removed, ContentHash keeper);

/// The names of the categories that a content is in, sorted.
[[nodiscard]] std::vector<QString> categoriesOf(Database& database, ContentHash hash);

/// Drops the rules and marks that bear on none of these folders.
void removeChoicesOutside(Database& database, std::span<const Path> folders);

/// Follows a folder to another place.
void moveChoices(Database& database, const Path& from, const Path& to);

} // namespace tinct::catalog
