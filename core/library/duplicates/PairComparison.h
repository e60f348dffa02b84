#pragma once

#include "core/library/Library.h"
#include "core/search/PhotoLink.h"

namespace tinct {

/// Rises whenever two photos would be linked differently, so that libraries are compared again.
constexpr int linkRecipe = 1;

enum class Scrutiny : std::uint8_t {
    Full,
    /// Dozens of other pictures are as alike as these two. If they have one size and format, they are taken for frames
    /// or pages of a series, unless their pixels are the same.
    InCrowd,
};

/// Compares two contents by their stored features, thumbnails and capture times. Nothing if they are unrelated.
/// The answer does not depend on their order.
[[nodiscard]] std::optional<PhotoLink> compareContents(Library& library, ContentId first, ContentId second,
                                                       Scrutiny scrutiny, const Job& job = {});

} // namespace tinct
