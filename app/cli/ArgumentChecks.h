#pragma once

#include <CLI/App.hpp>

namespace tinct::cli {

/// Has every argument of a command, and of those below it, refuse what its kind can never be: an empty path, which is
/// usually a shell variable that is not set, or a number such as nan, which passes any check of a range.
void addArgumentChecks(CLI::App& command);

} // namespace tinct::cli
