#pragma once

#include "core/library/Library.h"
#include "core/library/duplicates/PhotoGroup.h"

/// The groups that scanForDuplicates() has found, as the files are now, and marked as the cleanup policy and the user
/// have decided. No photo is in two groups of one list, and the same photos always give the same list. A list takes
/// about a kilobyte for each file in it.
namespace tinct {

/// Identical files, copies and edits. The groups with the most space to reclaim come first.
[[nodiscard]] std::vector<PhotoGroup> duplicateGroups(Library& library, const Job& job = {});

/// Other shots of one scene, and RAW files beside what was developed from them, newest first. A group of duplicates
/// stands there as its keeper.
[[nodiscard]] std::vector<PhotoGroup> similarShotGroups(Library& library, const Job& job = {});

} // namespace tinct
