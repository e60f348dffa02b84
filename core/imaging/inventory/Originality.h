#pragma once

#include "core/imaging/inventory/FileParts.h"

namespace tinct {

// Values of FileParts::cameraEncoding. A JPEG has from 0 to 10, and a format that no camera writes has 0.
constexpr int untiledHeifEncoding = 3; ///< Above a JPEG from libjpeg, and below one with a camera's own tables.
constexpr int tiledHeicEncoding = 12;  ///< As phones and cameras write it, and above any JPEG that they export.
constexpr int rawEncoding = 100;       ///< Above all other signs together.

/// See Inventory::originality. Fields that people add later, such as keywords or a location, do not change it.
[[nodiscard]] int originalityOf(const FileParts& parts, std::span<const MetadataField> fields, bool hasDescribedSize);

} // namespace tinct
