#pragma once

#include "core/library/Library.h"

namespace tinct {

struct DuplicateScanReport {
    std::int64_t photos = 0;      ///< The contents that were new since the last scan.
    std::int64_t comparisons = 0; ///< Pairs that were aligned.
    std::int64_t findings = 0;    ///< Damaged files found, and merits measured, which may change a keeper.
};

/// Compares the photos that were indexed since the last scan with the rest, and stores what it finds as it goes, so a
/// cancelled scan resumes. It may run while the library is being indexed or searched.
DuplicateScanReport scanForDuplicates(Library& library, const Job& job = {});

/// The same, and then it reads each new similar shot, to find the sharpest of its group.
DuplicateScanReport scanForSimilarShots(Library& library, const Job& job = {});

/// False for a library that was indexed by color only, in which only copies can be found.
[[nodiscard]] bool canFindEdits(Library& library);

} // namespace tinct
