#pragma once

#include "core/base/Path.h"

#include <vector>

namespace tinct {

/// The files below a folder in a fixed order, without those that a scan would pass over by name. See isIgnoredName().
[[nodiscard]] std::vector<Path> unignoredFilesBelow(const Path& folder);

} // namespace tinct
