#pragma once

#include "core/library/Library.h"
#include "core/search/PhotoLink.h"

namespace tinct {

/// Rises whenever two photos would be linked differently, so that libraries are compared again.
constexpr int linkRecipe = 1;

/// Compares two contents by their stored features, thumbnails and capture times. Nothing if they are unrelated.
/// The answer does not depend on their order.
[[nodiscard]] std::optional<PhotoLink> compareContents(Library& library, ContentId first, ContentId second,
                                                       const Job& job = {});

} // namespace tinct
