#pragma once

#include "core/library/duplicates/PhotoGroup.h"

#include <QStringList>

#include <span>

namespace tinct {

/// A file to remove and the file that stays in its stead, with all that the user is told of the two.
struct Removal {
    Photo photo;
    Photo keeper;
    Relation relation = Relation::Identical;
    Tier tier = Tier::ByHand;
    std::vector<std::string> sidecars; ///< The names of the files beside it that go with it.
    bool isKeeperOnOtherDisk = false;
};

/// Of a member that is marked.
[[nodiscard]] Removal removalOf(const PhotoGroup& group, std::size_t member);

/// Of each member that is marked.
[[nodiscard]] std::vector<Removal> removalsIn(std::span<const PhotoGroup> groups);

/// What a cleanup without any marks by hand takes: the identical files that are marked, and perhaps the smaller copies.
[[nodiscard]] std::vector<Removal> provenRemovalsIn(std::span<const PhotoGroup> groups, bool withSmallerCopies);

/// Of these photos, as if the user had marked them by hand. In each group, the best member that is not named is the one
/// to keep. Throws Error if a photo has none, or may not be removed.
[[nodiscard]] std::vector<Removal> removalsOf(std::span<const Photo> named, std::vector<PhotoGroup> groups);

/// For a confirmation: a line for each folder that loses files, the one that loses most first, and under it an indented
/// line for each folder that holds their keepers.
[[nodiscard]] QStringList describeByFolder(std::span<const Removal> removals);

} // namespace tinct
