#pragma once

#include "core/base/Path.h"
#include "core/color/MainColors.h"

namespace tinct {

/// Writes colors in the format that the file's extension names: .gpl (a GIMP palette), .css (custom properties) or
/// .png (a strip, each color as wide as its share). Throws Error for any other.
void exportColors(std::span<const ColorShare> colors, const QString& title, const Path& file);

} // namespace tinct
