#include "core/catalog/Photos.h"

#include "core/catalog/Sql.h"

#include <algorithm>

namespace tinct::catalog {
namespace {

const std::string selectPhoto = R"(
    SELECT file.id, content_id, hash, path, name, size, file.identity, taken, width, height, format, captured, camera,
        warning, online AND disappearance_id IS NULL, is_capture_time
    FROM file JOIN directory ON directory.id = directory_id JOIN content ON content.id = content_id WHERE )";

Photo readPhoto(const Rows& row)
{
    return {.id = row.get<FileId>(0),
            .content = row.get<ContentId>(1),
            .hash = row.get<ContentHash>(2),
            .path = row.get<Path>(3) / row.get<Path>(4),
            .bytes = row.get<std::int64_t>(5),
            .identity = row.get<std::int64_t>(6),
            .taken = row.get<QDateTime>(7),
            .info = {.size = {row.get<int>(8), row.get<int>(9)},
                     .format = row.get<QString>(10),
                     .captured = row.get<QDateTime>(11),
                     .camera = row.get<QString>(12),
                     .warning = row.get<QString>(13),
                     .isCaptureTime = row.get<bool>(15)},
            .online = row.get<bool>(14)};
}

std::optional<Photo> readOnePhoto(Rows rows)
{
    return rows.next() ? std::optional(readPhoto(rows)) : std::nullopt;
}

/// Only the conditions in use are written out, so that SQLite can plan for them. queryFiltered() binds the parameters.
std::string conditions(const PhotoFilter& filter)
{
    const std::array<std::pair<bool, std::string>, 7> all{{
        {!filter.folder.empty(),
         "directory_id IN (SELECT id FROM directory WHERE " + isWithinFirstParameter("path") + ")"},
        {filter.from.isValid(), "taken >= ?2"},
        {filter.to.isValid(), "taken < ?3"},
        {!filter.camera.isEmpty(), "camera = ?4"},
        {filter.minMegapixels > 0, "width * height >= ?5"},
        {filter.maxMegapixels > 0, "width * height <= ?6"},
        {!filter.nameContains.isEmpty(), "instr(folded_name, ?7)"},
    }};
    std::string sql;
    for (const auto& [applies, condition] : all) {
        sql += applies ? " AND " + condition : "";
    }
    return sql;
}

/// `sql` must use parameter ?8, which is `last`.
template <typename Last>
Rows queryFiltered(Database& database, const std::string& sql, const PhotoFilter& filter, Last last)
{
    const auto startOf = [](QDate day) { return day.startOfDay(Qt::UTC); };
    return database.query(sql, filter.folder, startOf(filter.from), startOf(filter.to.addDays(1)), filter.camera,
                          filter.minMegapixels * 1e6, filter.maxMegapixels * 1e6,
                          filter.nameContains.normalized(QString::NormalizationForm_C).toCaseFolded(), last);
}

std::string orderClause(PhotoOrder order)
{
    switch (order) {
    case PhotoOrder::NewestFirst:
        return " ORDER BY taken DESC, sort_name DESC";
    case PhotoOrder::OldestFirst:
    case PhotoOrder::Color: // Then by rank, in forEachPhoto().
        return " ORDER BY taken, sort_name";
    case PhotoOrder::Name:
        return " ORDER BY sort_name, taken";
    }
    return {};
}

/// Sorts rows of a file, its content and a rank, in a third of the time that SQLite would take.
void forEachByRank(Rows& rows, const std::function<bool(FileId, ContentId)>& use)
{
    std::vector<std::tuple<FileId, ContentId, int>> ranked;
    while (rows.next()) {
        ranked.emplace_back(rows.get<FileId>(0), rows.get<ContentId>(1), rows.get<int>(2));
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& photo) { return std::get<int>(photo); });
    for (const auto& [file, content, rank] : ranked) {
        if (!use(file, content)) {
            break;
        }
    }
}

} // namespace

std::optional<Photo> photoWithId(Database& database, FileId file)
{
    return readOnePhoto(database.query(selectPhoto + "file.id = ?", file));
}

std::optional<Photo> photoAt(Database& database, const Path& path)
{
    return readOnePhoto(database.query(selectPhoto + "path = ? AND name = ?", path.parent_path(), path.filename()));
}

std::vector<Photo> photosOf(Database& database, ContentId content, const PhotoFilter& filter)
{
    std::vector<Photo> photos;
    for (Rows rows = queryFiltered(database, selectPhoto + "content_id = ?8" + conditions(filter), filter, content);
         rows.next();) {
        photos.push_back(readPhoto(rows));
    }
    std::ranges::sort(photos, {}, &Photo::path);
    return photos;
}

void forEachPhoto(Database& database, const PhotoFilter& filter, std::optional<PhotoOrder> order,
                  const std::function<bool(FileId, ContentId)>& use, std::optional<std::size_t> most)
{
    const bool isByColor = order == PhotoOrder::Color;
    const bool needsContent =
        isByColor || !filter.camera.isEmpty() || filter.minMegapixels > 0 || filter.maxMegapixels > 0;
    const std::string sql = std::string("SELECT file.id, content_id") + (isByColor ? ", color_rank" : "")
                          + " FROM file " + (needsContent ? "JOIN content ON content.id = content_id " : "")
                          + "WHERE content_id IS NOT NULL" + conditions(filter) + (order ? orderClause(*order) : "")
                          + " LIMIT ?8";
    Rows rows = queryFiltered(database, sql, filter, most && !isByColor ? static_cast<std::int64_t>(*most) : -1);
    if (isByColor) {
        forEachByRank(rows, use);
        return;
    }
    while (rows.next() && use(rows.get<FileId>(0), rows.get<ContentId>(1))) {
    }
}

bool narrowsFiles(const PhotoFilter& filter)
{
    return !conditions(filter).empty();
}

QStringList cameras(Database& database)
{
    // Steps from each name to the next in the index, where DISTINCT would read a row for every photo.
    const auto names = database.column<QString>(R"(
        WITH RECURSIVE next(name) AS (
            SELECT '' UNION ALL SELECT (SELECT min(camera) FROM content WHERE camera > name) FROM next WHERE name IS NOT NULL)
        SELECT name FROM next WHERE name <> '')");
    return {names.begin(), names.end()};
}

} // namespace tinct::catalog
