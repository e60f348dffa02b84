#pragma once

#include "core/base/Job.h"
#include "core/base/Path.h"

namespace tinct {

struct RestoreReport {
    std::int64_t photos = 0;
    std::int64_t missingThumbnails = 0; ///< The next indexing run makes them, for the photos that are online.
    Path replacedLibrary;               ///< The folder in which it is kept. Empty if there was none.
};

/// Replaces the library in a folder, whether it is sound, damaged or gone, with a backup that is checked first. A
/// backup of what the user entered replaces only that, if the rest of the library is sound.
///
/// It waits for an indexer to finish. Every Library that is open on the folder must be opened again afterwards.
RestoreReport restoreLibrary(const Path& libraryFolder, const Path& backup, const Job& job = {});

} // namespace tinct
