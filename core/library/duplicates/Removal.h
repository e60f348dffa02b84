#pragma once

#include "core/library/duplicates/PhotoGroup.h"

#include <span>

namespace tinct {

/// A file to remove, and the file that stays in its stead.
struct Removal {
    Photo photo;
    Photo keeper;
    Relation relation = Relation::Identical; ///< What the user was told of the two.
};

[[nodiscard]] Removal removalOf(const PhotoGroup& group, std::size_t member, std::size_t keeper = 0);

/// Of each member that is redundant. It frees the groups as it goes, since both can be large.
[[nodiscard]] std::vector<Removal> redundantIn(std::vector<PhotoGroup> groups);

/// Of these photos. In each group, the best member that is not named is the one to keep. Throws Error if a photo would
/// have none.
[[nodiscard]] std::vector<Removal> removalsOf(std::span<const Photo> named, std::span<const PhotoGroup> groups);

} // namespace tinct
