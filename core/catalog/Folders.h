#pragma once

#include "core/catalog/Database.h"
#include "core/catalog/Photo.h"

/// The folders that the user added or excluded, and the directories found below them.
namespace tinct::catalog {

struct Directory {
    Path path;
    std::int64_t identity = 0; ///< Follows the directory through renames; 0 where the disk cannot tell.
    bool isMount = false;      ///< On another disk than its parent, so its absence is no deletion.
    bool online = true;
    QString problem;         ///< Why it could not be read.
    std::int64_t volume = 0; ///< Tells its disk from others; 0 if it is not known.

    friend bool operator==(const Directory&, const Directory&) = default;
};

struct KnownDirectory {
    DirectoryId id{};
    Directory directory;
    std::int64_t digest = 0; ///< The exclusive or of its files' stamps.
    std::int64_t files = 0;
    std::int64_t photos = 0;
    std::int64_t skipped = 0;
    std::int64_t missingFiles = 0; ///< Of `files`; see Disappearances.h.
    std::int64_t missingPhotos = 0;
};

[[nodiscard]] std::vector<Path> folders(Database& database);
void addFolder(Database& database, const Path& folder);

/// Removes a folder and its exclusions, and the files that no other of the folders covers.
void removeFolder(Database& database, const Path& folder);

/// Moves every path at or below `from` to `to`, replacing directories that are known there already.
void movePaths(Database& database, const Path& from, const Path& to);

[[nodiscard]] std::vector<Path> exclusions(Database& database);

/// Also removes the files there, except those in a folder that was added itself.
void addExclusion(Database& database, const Path& folder, std::int64_t identity);

/// The excluded folder with this Directory::identity, by the path that it had last.
[[nodiscard]] std::optional<Path> exclusionWithIdentity(Database& database, std::int64_t identity);

/// Returns whether it was excluded.
bool removeExclusion(Database& database, const Path& folder);

/// Those at or below `folder`, parents first.
[[nodiscard]] std::vector<KnownDirectory> directoriesWithin(Database& database, const Path& folder);

[[nodiscard]] std::optional<KnownDirectory> directoryAt(Database& database, const Path& path);

/// Adds it, or updates the one with its path.
DirectoryId saveDirectory(Database& database, const Directory& directory);

/// With its files.
void removeDirectory(Database& database, DirectoryId directory);

struct PhotoCounts {
    std::int64_t all = 0;
    std::int64_t offline = 0;
};

/// Of those at or below `folder`.
[[nodiscard]] PhotoCounts countPhotos(Database& database, const Path& folder = "/");

/// Every directory at or below the folders, parents first.
[[nodiscard]] std::vector<DirectorySummary> directorySummaries(Database& database);

/// Those of them that hold videos.
[[nodiscard]] std::vector<DirectorySummary> directoriesWithVideos(Database& database);

} // namespace tinct::catalog
