#pragma once

#include "core/imaging/Inventory.h"

namespace tinct {

/// What a file holds, and the hash of its bytes.
struct InventoriedFile {
    ContentHash hash;
    Inventory inventory;
};

} // namespace tinct
