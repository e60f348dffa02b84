#pragma once

#include "core/catalog/Storage.h"
#include "core/library/indexing/Indexing.h"

#include <set>

namespace tinct {

/// After an indexing run, removes the missing photos that turn out to have been moved, or to be copies of others that
/// are still there. `added` has the contents of the run's new files, and `report` is corrected for those that were
/// moves.
void settleMissingPhotos(Storage& storage, std::multiset<ContentHash> added, IndexReport& report);

} // namespace tinct
