#pragma once

#include "core/library/Library.h"

#include <QTransform>

/// Shows two photos of a group on top of each other.
namespace tinct {

/// Where one content lies on another, each taken as the unit square. Frame on frame if they cannot be aligned.
[[nodiscard]] QTransform placementOf(Library& library, ContentId first, ContentId second);

/// The differencePicture() of two photos, from their files or, where one cannot be read, from its thumbnail.
[[nodiscard]] QImage differenceBetween(Library& library, const Photo& first, const Photo& second, const Job& job = {});

} // namespace tinct
