#pragma once

#include "core/library/Library.h"
#include "core/library/cleanup/Removal.h"

#include <set>

namespace tinct {

struct CleanupReport {
    std::vector<Path> moved;   ///< Where they were, or were put back to. Sidecars are among them.
    std::vector<Problem> left; ///< Where they were, and why.
    std::set<Path> trashes;    ///< Those that took the files.
};

/// Moves files to the system's trash as one batch, and takes them out of the library in one change. It waits for
/// indexing to finish. The batch is on record before the first file moves, so it can be undone whenever this ends.
///
/// Each removal is checked again when its turn comes (see LastCheck), and the file is left if anything speaks against
/// it. The keeper joins the categories that the file was in. Cancelling stops between two photos, and the report is
/// still returned.
CleanupReport trashDuplicates(Library& library, std::span<const Removal> removals, const Job& job = {});

} // namespace tinct
