#pragma once

#include "core/library/Library.h"
#include "core/search/Families.h"

/// The user's word that some photos are not duplicates.
namespace tinct {

/// Remembers, wherever the files go, that these photos do not belong together. Files that are identical to each other
/// are offered again only if another such file turns up.
DecisionId markDistinct(Library& library, std::span<const Photo> photos);

/// Remembers that one photo does not belong with the others, which may still belong together.
DecisionId markDistinct(Library& library, const Photo& photo, std::span<const Photo> others);

/// Forgets one decision, or all of them. Returns how many photos they were about.
int forgetDistinctions(Library& library, std::optional<DecisionId> decision);

} // namespace tinct
