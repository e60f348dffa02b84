#pragma once

#include "core/library/Library.h"

/// Measures what the choice of a keeper needs. Each content is read once, and only if it has a rival. Each function
/// returns how many contents it measured, stores its results as it goes, and leaves offline files for another time.
namespace tinct {

/// Finds out which copies and edits are the camera's own files.
std::int64_t measureOriginality(Library& library, const Job& job);

/// Finds out how sharp each of the similar shots is.
std::int64_t measureSharpness(Library& library, const Job& job);

} // namespace tinct
