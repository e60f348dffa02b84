#include "core/catalog/Folders.h"

#include "core/catalog/Sql.h"
#include "core/catalog/TrashedFiles.h"

#include <algorithm>

namespace tinct::catalog {
namespace {

const std::string missingInDirectory = "FROM file WHERE directory_id = directory.id AND disappearance_id IS NOT NULL";
const std::string missingPhotos = "(SELECT count(content_id) " + missingInDirectory + ")";

const std::string selectDirectory =
    "SELECT id, path, identity, is_mount, online, problem, volume, digest, files, photos, skipped, (SELECT count(*) "
    + missingInDirectory + "), " + missingPhotos + " FROM directory WHERE ";

KnownDirectory readDirectory(const Rows& row)
{
    return {.id = row.get<DirectoryId>(0),
            .directory = {row.get<Path>(1), row.get<std::int64_t>(2), row.get<bool>(3), row.get<bool>(4),
                          row.get<QString>(5), row.get<std::int64_t>(6)},
            .digest = row.get<std::int64_t>(7),
            .files = row.get<std::int64_t>(8),
            .photos = row.get<std::int64_t>(9),
            .skipped = row.get<std::int64_t>(10),
            .missingFiles = row.get<std::int64_t>(11),
            .missingPhotos = row.get<std::int64_t>(12)};
}

std::vector<DirectorySummary> summariesWhere(Database& database, const std::string& condition)
{
    std::vector<DirectorySummary> summaries;
    Rows rows = database.query(
        "SELECT path, photos, online, (SELECT count(*) FROM file WHERE directory_id = directory.id AND is_video), "
        + missingPhotos + " FROM directory WHERE " + condition + " ORDER BY path");
    while (rows.next()) {
        summaries.push_back({rows.get<Path>(0), rows.get<std::int64_t>(1), rows.get<bool>(2), rows.get<std::int64_t>(3),
                             rows.get<std::int64_t>(4)});
    }
    return summaries;
}

/// Removes what is at or below `top` but no longer belongs to the library: no folder covers it, or an exclusion does.
void removeUncovered(Database& database, const Path& top)
{
    const std::vector<Path> added = folders(database);
    const std::vector<Path> excluded = exclusions(database);
    for (const KnownDirectory& known : directoriesWithin(database, top)) {
        const Path& path = known.directory.path;
        const auto covers = [&](const Path& folder) {
            return isWithin(path, folder) && std::ranges::none_of(excluded, [&](const Path& exclusion) {
                       return isWithin(path, exclusion) && isWithin(exclusion, folder);
                   });
        };
        if (std::ranges::none_of(added, covers)) {
            removeDirectory(database, known.id);
        }
    }
}

} // namespace

std::vector<Path> folders(Database& database)
{
    return database.column<Path>("SELECT path FROM user_folder ORDER BY path");
}

void addFolder(Database& database, const Path& folder)
{
    database.run("INSERT OR IGNORE INTO user_folder VALUES (?)", folder);
    removeExclusion(database, folder);
}

void removeFolder(Database& database, const Path& folder)
{
    database.run("DELETE FROM user_folder WHERE path = ?", folder);
    const std::vector<Path> remaining = folders(database);
    for (const Path& exclusion : exclusions(database)) {
        if (std::ranges::none_of(remaining, [&](const Path& other) { return isWithin(exclusion, other); })) {
            removeExclusion(database, exclusion);
        }
    }
    removeUncovered(database, folder);
    removeTrashedOutside(database, remaining);
}

void movePaths(Database& database, const Path& from, const Path& to)
{
    moveTrashed(database, from, to);
    const auto destination = [&](const Path& path) { return path == from ? to : to / path.lexically_relative(from); };
    for (const auto row : database.column<std::int64_t>(
             "SELECT rowid FROM user_search WHERE " + isWithinFirstParameter("folder"), from)) {
        const Path folder = *database.value<Path>("SELECT folder FROM user_search WHERE rowid = ?", row);
        database.run("UPDATE user_search SET folder = ? WHERE rowid = ?", destination(folder), row);
    }

    // One place may lie inside the other, so all paths step aside before any takes its new one.
    const auto aside = [](const Path& path) { return Path("moving" + path.native()); };
    for (const std::string table : {"user_folder", "user_exclusion", "directory"}) {
        const auto paths =
            database.column<Path>("SELECT path FROM " + table + " WHERE " + isWithinFirstParameter("path"), from);
        const std::string rename = "UPDATE " + table + " SET path = ? WHERE path = ?";
        for (const Path& path : paths) {
            database.run(rename, aside(path), path);
        }
        for (const Path& path : paths) {
            const Path moved = destination(path);
            database.run("DELETE FROM " + table + " WHERE path = ?", moved);
            database.run(rename, moved, aside(path));
        }
    }
}

std::vector<Path> exclusions(Database& database)
{
    return database.column<Path>("SELECT path FROM user_exclusion ORDER BY path");
}

void addExclusion(Database& database, const Path& folder, std::int64_t identity)
{
    database.run("INSERT OR REPLACE INTO user_exclusion VALUES (?, ?)", folder, identity);
    removeUncovered(database, folder);
}

std::optional<Path> exclusionWithIdentity(Database& database, std::int64_t identity)
{
    return database.value<Path>("SELECT path FROM user_exclusion WHERE identity = ? AND identity <> 0", identity);
}

bool removeExclusion(Database& database, const Path& folder)
{
    return database.run("DELETE FROM user_exclusion WHERE path = ?", folder) > 0;
}

std::vector<KnownDirectory> directoriesWithin(Database& database, const Path& folder)
{
    std::vector<KnownDirectory> directories;
    for (Rows rows = database.query(selectDirectory + isWithinFirstParameter("path") + " ORDER BY path", folder);
         rows.next();) {
        directories.push_back(readDirectory(rows));
    }
    return directories;
}

std::optional<KnownDirectory> directoryAt(Database& database, const Path& path)
{
    Rows rows = database.query(selectDirectory + "path = ?", path);
    return rows.next() ? std::optional(readDirectory(rows)) : std::nullopt;
}

DirectoryId saveDirectory(Database& database, const Directory& directory)
{
    return *database.value<DirectoryId>(R"(
        INSERT INTO directory (path, identity, is_mount, online, problem, volume)
        VALUES (?1, ?2, ?3, ?4, nullif(?5, ''), ?6)
        ON CONFLICT (path) DO UPDATE SET identity = ?2, is_mount = ?3, online = ?4, problem = nullif(?5, ''), volume = ?6
        RETURNING id)",
                                        directory.path, directory.identity, directory.isMount, directory.online,
                                        directory.problem, directory.volume);
}

void removeDirectory(Database& database, DirectoryId directory)
{
    database.run("DELETE FROM directory WHERE id = ?", directory);
}

PhotoCounts countPhotos(Database& database, const Path& folder)
{
    Rows row = database.query("SELECT sum(photos), sum(iif(online, " + missingPhotos
                                  + ", photos)) FROM directory WHERE " + isWithinFirstParameter("path"),
                              folder);
    return row.next() ? PhotoCounts{row.get<std::int64_t>(0), row.get<std::int64_t>(1)} : PhotoCounts();
}

std::vector<DirectorySummary> directorySummaries(Database& database)
{
    return summariesWhere(database, "TRUE");
}

std::vector<DirectorySummary> directoriesWithVideos(Database& database)
{
    return summariesWhere(database, "id IN (SELECT directory_id FROM file WHERE is_video)");
}

} // namespace tinct::catalog
