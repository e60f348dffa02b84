#pragma once

#include "core/library/Library.h"
#include "core/library/duplicates/PhotoGroup.h"

/// Keeps what the user decides about a cleanup in the library, so that it outlasts a restart.
namespace tinct {

/// By path.
[[nodiscard]] std::vector<CleanupRule> cleanupRules(Library& library);

/// Throws Error unless the folder exists or the library knows it.
void addCleanupRule(Library& library, const CleanupRule& rule);

/// Removes a folder's rule of one kind, or both of its rules. Returns how many there were.
int removeCleanupRules(Library& library, const Path& folder, std::optional<CleanupRule::Kind> kind = {});

/// Runs `change`, and returns the choices that it altered.
[[nodiscard]] std::vector<FileChoice> changeChoices(PhotoGroup& group, const std::function<void(PhotoGroup&)>& change);

void saveChoices(Library& library, ReviewKind review, std::span<const FileChoice> choices);

/// Gives the members of a group the choices that were saved about them, even if they have been moved since.
void restoreChoices(PhotoGroup& group, const std::multimap<ContentHash, FileChoice>& saved);

} // namespace tinct
