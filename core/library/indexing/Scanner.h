#pragma once

#include "core/base/Job.h"
#include "core/catalog/FileRecords.h"
#include "core/catalog/Folders.h"

namespace tinct {

/// A file that is new, or whose stamp is not the one on record.
struct PendingFile {
    std::size_t directory = 0; ///< Index in Scan::directories.
    catalog::FileState state;
    std::optional<ContentHash> previous; ///< What it held when it was last indexed.
    int costlyFailures = 0;              ///< See catalog::Setback.
};

struct NewDisappearance {
    catalog::Disappearance disappearance;
    std::vector<FileId> files;
};

struct ScannedDirectory {
    catalog::Directory directory;
    std::optional<DirectoryId> id; ///< If it is on record as it is.
};

/// How some folders differ from the catalog.
struct Scan {
    std::vector<ScannedDirectory> directories;
    std::vector<DirectoryId> goneDirectories;
    std::vector<PendingFile> pending;
    std::vector<catalog::KnownFile> goneFiles;       ///< Also those of the gone directories.
    std::vector<catalog::Directory> movedExclusions; ///< Excluded folders, where they have turned up.
    std::vector<NewDisappearance> disappearances;
    std::vector<catalog::DisappearanceId> endedDisappearances;
    std::vector<FileId> returnedFiles; ///< They were missing.
    std::int64_t unchanged = 0;
    std::int64_t stillSkipped = 0;
    std::vector<Path> unwatchable; ///< The directories that are offline, and the folders that are partly remote.

    /// Whether there is anything to record besides the pending files.
    [[nodiscard]] bool hasNews() const;
};

struct ScanOptions {
    Path libraryFolder;                             ///< Never scanned.
    std::function<void(const Path&)> beforeListing; ///< Called for each directory, so that it can be watched.
};

/// Compares some of the library's folders with the catalog, without opening a file or changing anything.
/// What is absent or unreadable as a whole is offline; Losses.h decides about what a readable directory lacks.
[[nodiscard]] Scan scanFolders(Database& database, std::span<const Path> folders, const ScanOptions& options,
                               const Job& job);

} // namespace tinct
