#pragma once

#include "core/base/Path.h"

#include <vector>

namespace tinct {

class TrashFolders;
struct DirectoryListing;

/// The files below a folder in a fixed order, without those that a scan would pass over by name. See isIgnoredName().
[[nodiscard]] std::vector<Path> unignoredFilesBelow(const Path& folder);

/// Takes cameras' thumbnails and links into a trash out of the listing of a directory, and returns their names.
[[nodiscard]] std::vector<std::string> takeUnwanted(const Path& directory, DirectoryListing& listing,
                                                    const TrashFolders& trashes);

} // namespace tinct
