#include "core/catalog/FileRecords.h"

#include "core/base/NaturalOrder.h"

#include <algorithm>

namespace tinct::catalog {
namespace {

constexpr std::int64_t latestTime = 253'402'214'400; ///< The end of the year 9999.

std::vector<Problem> readProblems(Rows rows)
{
    std::vector<Problem> problems;
    while (rows.next()) {
        problems.push_back(
            {rows.isNull(1) ? rows.get<Path>(0) : rows.get<Path>(0) / rows.get<Path>(1), rows.get<QString>(2)});
    }
    std::ranges::sort(problems, {}, &Problem::path);
    return problems;
}

} // namespace

std::vector<KnownFile> filesIn(Database& database, DirectoryId directory)
{
    std::vector<KnownFile> files;
    Rows rows = database.query(R"(
        SELECT file.id, name, stamp, identity, hash, problem IS NOT NULL, size, costly_failures, disappearance_id
        FROM file LEFT JOIN content ON content.id = content_id WHERE directory_id = ?)",
                               directory);
    while (rows.next()) {
        files.push_back({rows.get<FileId>(0), rows.get<std::string>(1), rows.get<std::int64_t>(2),
                         rows.get<std::int64_t>(3), rows.get<std::optional<ContentHash>>(4), rows.get<bool>(5),
                         rows.get<std::int64_t>(6), rows.get<int>(7), rows.get<std::optional<DisappearanceId>>(8)});
    }
    return files;
}

void saveFile(Database& database, DirectoryId directory, const FileState& file, const std::optional<ContentHash>& hash,
              const QString& problem)
{
    const QString folded = toText(file.name).normalized(QString::NormalizationForm_C).toCaseFolded();
    const QDateTime modified = QDateTime::fromSecsSinceEpoch(std::clamp<std::int64_t>(file.modified, 0, latestTime));
    const QDateTime wallClock = QDateTime(modified.date(), modified.time(), Qt::UTC);
    database.run(R"(
        INSERT INTO file (directory_id, name, folded_name, sort_name, size, stamp, identity, taken, content_id, problem)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, coalesce((SELECT captured FROM content WHERE hash = ?9), ?8),
                (SELECT id FROM content WHERE hash = ?9), nullif(?10, ''))
        ON CONFLICT (directory_id, name) DO UPDATE SET size = ?5, stamp = ?6, identity = ?7, taken = excluded.taken,
            content_id = excluded.content_id, problem = excluded.problem, disappearance_id = NULL, is_video = FALSE,
            costly_failures = 0, retry_at = NULL)",
                 directory, file.name, folded, withPaddedNumbers(folded), file.size, file.stamp, file.identity,
                 wallClock, hash, problem);
}

void markAsVideo(Database& database, DirectoryId directory, const std::string& name)
{
    database.run("UPDATE file SET is_video = TRUE WHERE directory_id = ? AND name = ?", directory, name);
}

void saveSetback(Database& database, DirectoryId directory, const std::string& name, const Setback& setback)
{
    database.run("UPDATE file SET costly_failures = ?, retry_at = ? WHERE directory_id = ? AND name = ?",
                 setback.costlyFailures, setback.retryAt, directory, name);
}

void retryWhatIsDue(Database& database)
{
    database.run("UPDATE file SET stamp = 0, retry_at = NULL WHERE problem IS NOT NULL AND retry_at <= ?",
                 QDateTime::currentDateTimeUtc());
}

void removeFile(Database& database, FileId file)
{
    database.run("DELETE FROM file WHERE id = ?", file);
}

void retrySkipped(Database& database, const Path& path)
{
    database.run(R"(
        UPDATE file SET stamp = 0 WHERE problem IS NOT NULL
        AND (?1 OR name = ?2 AND directory_id = (SELECT id FROM directory WHERE path = ?3)))",
                 path.empty(), path.filename(), path.parent_path());
}

std::vector<Problem> skippedFiles(Database& database)
{
    return readProblems(database.query(R"(
        SELECT path, name, file.problem FROM file CROSS JOIN directory ON directory.id = directory_id
        WHERE file.problem IS NOT NULL
        UNION ALL SELECT path, NULL, problem FROM directory WHERE problem IS NOT NULL)"));
}

std::vector<Problem> flaggedFiles(Database& database)
{
    return readProblems(database.query(R"(
        SELECT path, name, warning FROM content CROSS JOIN file ON content_id = content.id
        CROSS JOIN directory ON directory.id = directory_id WHERE warning IS NOT NULL)"));
}

} // namespace tinct::catalog
