#pragma once

#include <string_view>

namespace tinct {

/// Loads one of Tinct's modules for good, and returns the address of a symbol in it. A module keeps libraries that few
/// runs need out of every program's start. Throws FileError if it cannot be loaded.
[[nodiscard]] const void* moduleSymbol(std::string_view module, const char* symbol);

} // namespace tinct
