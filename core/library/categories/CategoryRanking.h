#pragma once

#include "core/library/Library.h"

/// Going through the library for photos to suggest.
namespace tinct::categories {

/// Scores the photos that have not been scored with what was last learned, and keeps each category's best for
/// entries(). Returns whether there was anything to do.
///
/// The first run looks at every thumbnail, beginning with those whose colors are like the examples', and resumes if it
/// was cancelled. Every few seconds it keeps what it has found so far, and tells `onKept` what share is done.
bool rankIfOutdated(Library& library, const Job& job = {}, const std::function<void(double)>& onKept = {});

/// Those to begin with: each once, the most alike first, and about `count` if the examples have few in common.
[[nodiscard]] std::vector<ContentId> contentsColoredLikeExamples(Library& library, std::size_t count,
                                                                 const Job& job = {});

} // namespace tinct::categories
