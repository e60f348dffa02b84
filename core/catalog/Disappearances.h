#pragma once

#include "core/catalog/Database.h"
#include "core/catalog/Photo.h"

/// The times that most of a folder's photos vanished at once. Their files keep their rows, and are called missing.
namespace tinct::catalog {

enum class DisappearanceId : std::int64_t {};

struct Disappearance {
    DirectoryId directory{};  ///< The missing files were at or below it.
    bool wasReplaced = false; ///< Another directory, such as a bare mount point, has taken its place.
    QDateTime keptUntil;      ///< Invalid while its disk is away.
};

struct KnownDisappearance {
    DisappearanceId id{};
    Disappearance disappearance;
    Path path;
    std::int64_t photos = 0; ///< That are still missing, those whose names other files have taken included.
};

/// By path.
[[nodiscard]] std::vector<KnownDisappearance> disappearances(Database& database);

void addDisappearance(Database& database, const Disappearance& disappearance, std::span<const FileId> missing);

/// Its files stay, and are no longer missing.
void endDisappearance(Database& database, DisappearanceId disappearance);

/// With its files.
void removeDisappearance(Database& database, DisappearanceId disappearance);

void markReturned(Database& database, FileId file);

/// The missing photos whose bytes are in a file that is present at or below `folder`, or whose very file is
/// present anywhere.
[[nodiscard]] std::vector<std::pair<FileId, ContentHash>> missingWithTwins(Database& database,
                                                                           DisappearanceId disappearance,
                                                                           const Path& folder);

/// Removes the offline directories that have no files left at or below them.
void removeEmptiedDirectories(Database& database);

} // namespace tinct::catalog
