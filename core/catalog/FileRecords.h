#pragma once

#include "core/catalog/Disappearances.h"

/// The files that scans have seen, and what became of each.
namespace tinct::catalog {

/// A file as its directory lists it.
struct FileState {
    std::string name;
    std::int64_t size = 0;
    std::int64_t modified = 0; ///< Seconds since 1970.
    std::int64_t stamp = 0;    ///< Changes whenever the bytes under this name may have. 0 matches no stamp.
    std::int64_t identity = 0; ///< Survives a move on one disk, but no edit. 0 where the disk cannot tell.
};

struct KnownFile {
    FileId id{};
    std::string name;
    std::int64_t stamp = 0;
    std::int64_t identity = 0;
    std::optional<ContentHash> hash; ///< If it is an indexed photo.
    bool isSkipped = false;
    std::int64_t size = 0;
    int costlyFailures = 0;                       ///< See Setback.
    std::optional<DisappearanceId> disappearance; ///< If it is missing.
};

[[nodiscard]] std::vector<KnownFile> filesIn(Database& database, DirectoryId directory);

/// Adds or updates a file. `hash` must be that of a stored content; with none and no `problem`, it is not a picture.
void saveFile(Database& database, DirectoryId directory, const FileState& file, const std::optional<ContentHash>& hash,
              const QString& problem);

/// Notes that a file which was just saved as no picture is a video.
void markAsVideo(Database& database, DirectoryId directory, const std::string& name);

/// How often in a row reading a file has run out of time or memory.
struct Setback {
    int costlyFailures = 0;
    QDateTime retryAt; ///< When retryWhatIsDue() has it read again.
};

/// For a file that was just saved with its problem.
void saveSetback(Database& database, DirectoryId directory, const std::string& name, const Setback& setback);

void retryWhatIsDue(Database& database);

void removeFile(Database& database, FileId file);

/// Has the next scan read the files that were skipped: all of them, or the one at `path`.
void retrySkipped(Database& database, const Path& path = {});

/// The files and directories that could not be read, by path.
[[nodiscard]] std::vector<Problem> skippedFiles(Database& database);

/// The photos of which only a part could be read, by path.
[[nodiscard]] std::vector<Problem> flaggedFiles(Database& database);

} // namespace tinct::catalog
