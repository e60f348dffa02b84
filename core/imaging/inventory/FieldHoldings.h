#pragma once

#include "core/imaging/Inventory.h"
#include "core/imaging/metadata/Metadata.h"

namespace tinct {

/// A file's fields as items of its inventory. Only those are left out that any resizing or saving rewrites.
[[nodiscard]] std::vector<Inventory::Item> itemsOf(std::span<const MetadataField> fields);

} // namespace tinct
