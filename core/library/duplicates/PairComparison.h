#pragma once

#include "core/library/Library.h"
#include "core/search/PhotoLink.h"

#include <QTransform>

namespace tinct {

/// Rises whenever two photos would be linked differently, so that libraries are compared again.
constexpr int linkRecipe = 1;

/// Compares two contents by their stored features, thumbnails and capture times. Nothing if they are unrelated.
/// The answer does not depend on their order.
[[nodiscard]] std::optional<PhotoLink> compareContents(Library& library, ContentId first, ContentId second,
                                                       const Job& job = {});

/// Where one content lies on another, each taken as the unit square. Frame on frame if they cannot be aligned.
[[nodiscard]] QTransform placementOf(Library& library, ContentId first, ContentId second);

/// The differencePicture() of two photos, from their files or, where one cannot be read, from its thumbnail.
[[nodiscard]] QImage differenceBetween(Library& library, const Photo& first, const Photo& second, const Job& job = {});

} // namespace tinct
