#pragma once

#include "core/library/indexing/Scanner.h"

/// Decides whether files that a scan did not find were deleted, or are missing and may return.
namespace tinct {

/// Up to this many photos that vanish together were deleted, unless their directory was replaced.
constexpr std::int64_t fewPhotos = 4;

/// What a scan found at the path of a known directory.
enum class Found : std::uint8_t { Same, Nothing, OtherDirectory, OtherDisk };

/// A known directory, and how its files differ from those on record.
struct ComparedDirectory {
    catalog::KnownDirectory known;
    Found found = Found::Same;
    std::vector<catalog::KnownFile> vanished;  ///< Also those that were missing already.
    std::vector<catalog::KnownFile> returned;  ///< They were missing.
    std::vector<catalog::KnownFile> displaced; ///< In a replaced directory, other files have their names.

    [[nodiscard]] bool isReplaced() const { return found == Found::OtherDirectory || found == Found::OtherDisk; }
};

/// All the known directories of one of the library's folders, but for those that are offline.
struct ComparedFolder {
    Path path;
    std::vector<ComparedDirectory> directories;
};

/// Adds to `scan` the files and directories that are gone, missing or back. Its pending files must all be there, since
/// they tell which of the vanished files were only moved.
void judgeLosses(Database& database, std::vector<ComparedFolder> folders, Scan& scan);

} // namespace tinct
