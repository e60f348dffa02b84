#pragma once

#include "core/base/Path.h"

#include <string_view>

namespace tinct {

[[nodiscard]] QString version();

/// A file shipped in resources/. It is found relative to the running program, so an unpacked tree runs anywhere.
[[nodiscard]] Path resourcePath(std::string_view name);

/// A program or a module that only Tinct itself uses.
[[nodiscard]] Path helperPath(std::string_view name);

/// Where the library is unless the user names another place.
[[nodiscard]] Path defaultLibraryPath();

} // namespace tinct
