#include "core/catalog/Contents.h"

namespace tinct::catalog {

ContentId addContent(Database& database, ContentHash hash, const ContentRecord& record)
{
    const auto replaced = database.value<ContentId>("DELETE FROM content WHERE hash = ? RETURNING id", hash);
    const PhotoInfo& info = record.info;
    const ContentId id =
        *database.value<ContentId>(R"(
        INSERT INTO content (hash, model, width, height, format, captured, camera, warning, color_rank, is_capture_time)
        VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?) RETURNING id)",
                                   hash, record.model, info.size.width(), info.size.height(), info.format,
                                   info.captured, info.camera, info.warning, record.colorRank, info.isCaptureTime);
    database.run("INSERT INTO content_colors VALUES (?, ?)", id, record.colors);
    if (!record.features.empty()) {
        database.run("INSERT INTO content_features VALUES (?, ?, ?)", id, record.featureModel, record.features);
    }
    if (replaced) {
        database.run("UPDATE file SET content_id = ? WHERE content_id = ?", id, *replaced);
        database.run("INSERT OR IGNORE INTO absent_content (id) VALUES (?)", *replaced);
    }
    return id;
}

std::optional<std::uint64_t> modelOf(Database& database, ContentHash hash)
{
    return database.value<std::uint64_t>("SELECT model FROM content WHERE hash = ?", hash);
}

std::optional<ContentId> contentWithHash(Database& database, ContentHash hash)
{
    return database.value<ContentId>("SELECT id FROM content WHERE hash = ?", hash);
}

ContentId lastContentId(Database& database)
{
    return database.value<ContentId>("SELECT seq FROM sqlite_sequence WHERE name = 'content'").value_or(ContentId());
}

void outdateContents(Database& database, std::span<const ContentId> contents)
{
    for (const ContentId content : contents) {
        database.run("UPDATE content SET model = 0 WHERE id = ?", content);
    }
}

void rereadOutdatedFiles(Database& database, std::uint64_t model, std::uint64_t otherModel)
{
    // Ranges, where NOT IN would read every row.
    database.run(R"(
        UPDATE file SET stamp = 0 WHERE stamp <> 0 AND problem IS NULL AND content_id IN (
            SELECT id FROM content WHERE model < min(?1, ?2)
            UNION ALL SELECT id FROM content WHERE model > min(?1, ?2) AND model < max(?1, ?2)
            UNION ALL SELECT id FROM content WHERE model > max(?1, ?2)))",
                 model, otherModel);
}

void noteIndexingVersion(Database& database, const QString& version)
{
    if (database.run("UPDATE state SET indexed_by = ?1 WHERE indexed_by <> ?1", version) > 0) {
        database.run("UPDATE file SET stamp = 0 WHERE content_id IS NULL OR problem IS NOT NULL");
    }
}

std::vector<std::pair<ContentId, ContentHash>> contentsBetween(Database& database, ContentId first, ContentId last)
{
    std::vector<std::pair<ContentId, ContentHash>> contents;
    for (Rows rows = database.query("SELECT id, hash FROM content WHERE id BETWEEN ? AND ? ORDER BY id", first, last);
         rows.next();) {
        contents.emplace_back(rows.get<ContentId>(0), rows.get<ContentHash>(1));
    }
    return contents;
}

Bytes colorsOf(Database& database, ContentId content)
{
    return database.value<Bytes>("SELECT data FROM content_colors WHERE content_id = ?", content).value_or(Bytes());
}

void forEachFeatures(Database& database, ContentId first, ContentId last, std::uint64_t featureModel,
                     const std::function<void(ContentId, ByteView)>& use)
{
    Rows rows = database.query(R"(
        SELECT content_id, data FROM content_features WHERE content_id BETWEEN ? AND ? AND model = ?
        ORDER BY content_id)",
                               first, last, featureModel);
    while (rows.next()) {
        use(rows.get<ContentId>(0), rows.get<ByteView>(1));
    }
}

Bytes featuresOf(Database& database, ContentId content, std::uint64_t featureModel)
{
    return database
        .value<Bytes>("SELECT data FROM content_features WHERE content_id = ? AND model = ?", content, featureModel)
        .value_or(Bytes());
}

std::vector<ContentId> absentContents(Database& database)
{
    return database.column<ContentId>("SELECT id FROM absent_content");
}

std::vector<ContentId> contentsToPurge(Database& database)
{
    return database.column<ContentId>(R"(
        SELECT id FROM absent_content WHERE NOT purged AND id NOT IN (SELECT content_id FROM displaced_content)
        ORDER BY id)");
}

void purgeContents(Database& database, std::span<const ContentId> contents)
{
    for (const ContentId content : contents) {
        database.run("DELETE FROM content WHERE id = ?", content);
        database.run("UPDATE absent_content SET purged = 1 WHERE id = ?", content);
    }
    database.run("PRAGMA incremental_vacuum");
}

int countPurged(Database& database, ContentId first, ContentId last)
{
    return *database.value<int>("SELECT count(*) FROM absent_content WHERE id BETWEEN ? AND ? AND purged", first, last);
}

void forgetPurged(Database& database, ContentId first, ContentId last)
{
    database.run("DELETE FROM absent_content WHERE id BETWEEN ? AND ? AND purged", first, last);
}

} // namespace tinct::catalog
