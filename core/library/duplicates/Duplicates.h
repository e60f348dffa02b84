#pragma once

#include "core/library/Library.h"
#include "core/library/duplicates/PhotoGroup.h"
#include "core/search/Families.h"

/// The groups that scanForDuplicates() has found, as the files are now. No photo is in two groups of one list, and the
/// same photos always give the same list.
namespace tinct {

/// Identical files, copies and edits. The groups with the most space to reclaim come first.
[[nodiscard]] std::vector<PhotoGroup> duplicateGroups(Library& library, const Job& job = {});

/// Other shots of one scene, and RAW files beside what was developed from them, newest first. A group of duplicates
/// stands there as its keeper.
[[nodiscard]] std::vector<PhotoGroup> similarShotGroups(Library& library, const Job& job = {});

/// Remembers, wherever the files go, that these photos do not belong together. Files that are identical to each other
/// are offered again only if another such file turns up.
DecisionId markDistinct(Library& library, std::span<const Photo> photos);

/// Remembers that one photo does not belong with the others, which may still belong together.
DecisionId markDistinct(Library& library, const Photo& photo, std::span<const Photo> others);

/// Forgets one decision, or all of them. Returns how many photos they were about.
int forgetDistinctions(Library& library, std::optional<DecisionId> decision);

} // namespace tinct
