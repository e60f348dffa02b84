#pragma once

#include "core/library/Library.h"
#include "core/library/duplicates/Removal.h"

/// Removing duplicates, which only ever moves them to the system's trash. Both actions wait for indexing to finish.
namespace tinct {

struct CleanupReport {
    std::vector<Path> moved;
    std::vector<Problem> left; ///< Where they were, and why.
};

/// Moves files to the trash as one batch, and takes them out of the library in one change.
///
/// A file is left unless, at that moment, it and its keeper both hold the bytes that were indexed and are not one file.
/// A copy is also compared with its keeper in detail; if they differ, it is left and called an edit from then on.
/// Cancelling stops between two files, and the report is still returned.
CleanupReport trashDuplicates(Library& library, std::span<const Removal> removals, const Job& job = {});

/// Puts the latest batch back. Its photos return to the library with the next rescan. A file whose disk is away is
/// left, and stays on record for when it is back; a batch of only such files does not hold up the one before it.
CleanupReport undoTrashing(Library& library, const Job& job = {});

/// How many files undoTrashing() would try to put back.
[[nodiscard]] std::size_t countUndoable(Library& library);

} // namespace tinct
