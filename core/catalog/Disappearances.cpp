#include "core/catalog/Disappearances.h"

#include "core/catalog/Folders.h"
#include "core/catalog/Sql.h"

#include <algorithm>
#include <set>

namespace tinct::catalog {

std::vector<KnownDisappearance> disappearances(Database& database)
{
    std::vector<KnownDisappearance> all;
    Rows rows = database.query(R"(
        SELECT disappearance.id, directory_id, was_replaced, kept_until, path,
            (SELECT count(content_id) FROM file WHERE disappearance_id = disappearance.id)
            + (SELECT count(*) FROM displaced_content JOIN content ON content.id = content_id
               JOIN absent_content ON absent_content.id = content_id
               WHERE disappearance_id = disappearance.id)
        FROM disappearance CROSS JOIN directory ON directory.id = directory_id ORDER BY path, disappearance.id)");
    while (rows.next()) {
        all.push_back({rows.get<DisappearanceId>(0),
                       {rows.get<DirectoryId>(1), rows.get<bool>(2), rows.get<QDateTime>(3)},
                       rows.get<Path>(4),
                       rows.get<std::int64_t>(5)});
    }
    return all;
}

void addDisappearance(Database& database, const Disappearance& disappearance, std::span<const FileId> missing)
{
    const auto id = database.value<DisappearanceId>(
        "INSERT INTO disappearance (directory_id, was_replaced, kept_until) VALUES (?, ?, ?) RETURNING id",
        disappearance.directory, disappearance.wasReplaced, disappearance.keptUntil);
    for (const FileId file : missing) {
        database.run("UPDATE file SET disappearance_id = ? WHERE id = ?", id, file);
    }
}

void endDisappearance(Database& database, DisappearanceId disappearance)
{
    database.run("DELETE FROM disappearance WHERE id = ?", disappearance);
}

void removeDisappearance(Database& database, DisappearanceId disappearance)
{
    database.run("DELETE FROM file WHERE disappearance_id = ?", disappearance);
    endDisappearance(database, disappearance);
    removeEmptiedDirectories(database);
}

void markReturned(Database& database, FileId file)
{
    database.run("UPDATE file SET disappearance_id = NULL WHERE id = ?", file);
}

std::vector<std::pair<FileId, ContentHash>> missingWithTwins(Database& database, DisappearanceId disappearance,
                                                             const Path& folder)
{
    const std::string sql = R"(
        SELECT missing.id, (SELECT hash FROM content WHERE id = missing.content_id) FROM file AS missing
        WHERE missing.disappearance_id = ?2 AND EXISTS (
            SELECT 1 FROM file AS twin CROSS JOIN directory ON directory.id = twin.directory_id
            WHERE twin.content_id = missing.content_id AND twin.disappearance_id IS NULL AND twin.problem IS NULL
                AND online AND (twin.identity = nullif(missing.identity, 0) OR )"
                          + isWithinFirstParameter("path") + "))";
    std::vector<std::pair<FileId, ContentHash>> files;
    for (Rows rows = database.query(sql, folder, disappearance); rows.next();) {
        files.emplace_back(rows.get<FileId>(0), rows.get<ContentHash>(1));
    }
    return files;
}

void removeEmptiedDirectories(Database& database)
{
    const std::vector<Path> added = folders(database);
    const auto watched = database.column<DirectoryId>("SELECT directory_id FROM disappearance");
    std::vector<KnownDirectory> childrenFirst = directoriesWithin(database, "/");
    std::ranges::reverse(childrenFirst);
    std::set<Path> parentsOfKept;
    for (const KnownDirectory& known : childrenFirst) {
        const Directory& directory = known.directory;
        if (directory.online || known.files > 0 || directory.isMount || !directory.problem.isEmpty()
            || parentsOfKept.contains(directory.path) || std::ranges::count(added, directory.path) > 0
            || std::ranges::count(watched, known.id) > 0) {
            parentsOfKept.insert(directory.path.parent_path());
        } else {
            removeDirectory(database, known.id);
        }
    }
}

} // namespace tinct::catalog
