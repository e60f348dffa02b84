#pragma once

#include "core/library/cleanup/Cleanup.h"

namespace tinct {

/// Puts the latest batch back, after waiting for indexing to finish. Its photos return to the library with the next
/// rescan. A file whose disk is away or whose name is taken is left, and stays on record for another try; a batch of
/// only such files does not hold up the one before it. If this is interrupted, the next call finishes the batch.
CleanupReport undoTrashing(Library& library, const Job& job = {});

/// How many files undoTrashing() would try to put back.
[[nodiscard]] std::size_t countUndoable(Library& library);

} // namespace tinct
