#pragma once

#include "core/base/Path.h"

#include <QImage>

namespace tinct {

/// Saves a picture that Tinct has made. It replaces an earlier one of those, but throws Error rather than replace any
/// other file, so that a slip of the name never costs a photo.
void savePng(const QImage& pixels, const Path& file);

} // namespace tinct
