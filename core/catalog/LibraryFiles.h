#pragma once

#include "core/base/FileDescriptor.h"

#include <array>
#include <vector>

/// The names in a library's folder, and what is done to its databases as whole files.
namespace tinct::catalog {

constexpr auto catalogName = "library.db";
constexpr auto thumbnailsName = "thumbnails.db";
constexpr auto segmentsName = "segments";
constexpr auto backupsName = "backups";

/// Throws Error if a library cannot be at this path, because it is empty or leads to or through a file.
void checkLibraryFolder(const Path& folder);

/// Where the user's tables are copied before a catalog of this schema version is migrated.
[[nodiscard]] Path upgradeBackupPath(const Path& folder, int version);

/// Those that exist.
[[nodiscard]] std::vector<Path> upgradeBackups(const Path& folder);

/// A database, its write-ahead log and the log's index. The last two exist only while it is open, or after a crash.
[[nodiscard]] std::array<Path, 3> filesOfDatabase(const Path& database);

/// Puts a database and its log in the place of another, durably. Connections to either stay with the files that they
/// have open. Throws FileError.
void moveDatabase(const Path& from, const Path& to);

/// Waits until a file's bytes, or a folder's entries, are on the disk. Throws FileError.
void syncToDisk(const Path& path);

/// Folds the write-ahead logs of a library into its databases, as far as other connections allow. It never throws.
void checkpointLibrary(const Path& folder);

/// The entries of a folder whose names start with `prefix`, sorted. None if it cannot be read.
[[nodiscard]] std::vector<Path> entriesStartingWith(const Path& folder, std::string_view prefix);

/// A private folder for files that are renamed into its parent once they are whole. It is removed with what is left.
class DraftFolder {
public:
    /// Throws FileError.
    explicit DraftFolder(const Path& parent);
    DraftFolder(const DraftFolder&) = delete;
    DraftFolder& operator=(const DraftFolder&) = delete;
    ~DraftFolder();

    [[nodiscard]] const Path& path() const { return m_path; }

    /// Removes the drafts that a crash has left in `parent`. Making a new one does so too.
    static void removeAbandoned(const Path& parent);

private:
    Path m_path;
    FileDescriptor m_lock; ///< Shows other processes that the folder is in use.
};

} // namespace tinct::catalog
