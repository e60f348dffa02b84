#include "core/catalog/Links.h"

namespace tinct::catalog {
namespace {

void addLink(Database& database, const PhotoLink& link)
{
    database.run(R"(
        INSERT OR IGNORE INTO link SELECT ?1, ?2, ?3, ?4, ?5
        WHERE (SELECT count(*) FROM content WHERE id IN (?1, ?2)) = 2)",
                 link.inner, link.outer, link.kind, link.strength, link.share);
}

} // namespace

std::optional<StoredPicture> storedPicture(Database& database, ContentId content)
{
    Rows row = database.query(R"(
        SELECT hash, width, height, format, iif(is_capture_time, captured, NULL), data FROM content JOIN content_colors ON content_id = id
        WHERE id = ?)",
                              content);
    if (!row.next()) {
        return std::nullopt;
    }
    return StoredPicture{content,
                         row.get<ContentHash>(0),
                         {{row.get<int>(1), row.get<int>(2)}, row.get<QString>(3), row.get<QDateTime>(4)},
                         row.get<Bytes>(5)};
}

QSize sizeOf(Database& database, ContentId content)
{
    Rows row = database.query("SELECT width, height FROM content WHERE id = ?", content);
    return row.next() ? QSize(row.get<int>(0), row.get<int>(1)) : QSize();
}

HeldContent heldContent(Database& database, ContentId content)
{
    Rows row = database.query(
        R"(
        SELECT hash, iif(is_capture_time, captured, NULL), (SELECT count(*) FROM file WHERE content_id = ?1)
        FROM content WHERE id = ?1)",
        content);
    return row.next() ? HeldContent{row.get<ContentHash>(0), row.get<QDateTime>(1), row.get<std::size_t>(2)}
                      : HeldContent();
}

ContentId resumeLinking(Database& database, int recipe)
{
    if (database.value<int>("SELECT recipe FROM link_state") != recipe) {
        Transaction transaction(database);
        if (database.run("UPDATE link_state SET recipe = ?1, compared_to = 0, damage_checked_to = 0 WHERE recipe <> ?1",
                         recipe)
            > 0) {
            database.run("DELETE FROM link");
        }
        transaction.commit();
    }
    return database.value<ContentId>("SELECT compared_to FROM link_state").value_or(ContentId());
}

void saveLinks(Database& database, std::span<const PhotoLink> links, ContentId comparedTo)
{
    Transaction transaction(database);
    for (const PhotoLink& link : links) {
        addLink(database, link);
    }
    database.run("UPDATE link_state SET compared_to = max(compared_to, ?)", comparedTo);
    transaction.commit();
}

std::vector<PhotoLink> linksFor(Database& database, ReviewKind review)
{
    std::vector<PhotoLink> links;
    for (Rows rows =
             database.query("SELECT inner_id, outer_id, kind, strength, share FROM link WHERE ? OR kind NOT IN (?, ?)",
                            review == ReviewKind::SimilarShots, LinkKind::SimilarShot, LinkKind::RawPair);
         rows.next();) {
        links.push_back({rows.get<ContentId>(0), rows.get<ContentId>(1), rows.get<LinkKind>(2), rows.get<int>(3),
                         rows.get<float>(4)});
    }
    return links;
}

void demoteCopy(Database& database, ContentId content)
{
    database.run("UPDATE link SET kind = ?2 WHERE (inner_id = ?1 OR outer_id = ?1) AND kind < ?2", content,
                 LinkKind::SameFrame);
}

ContentId damageCheckedTo(Database& database)
{
    return database.value<ContentId>("SELECT damage_checked_to FROM link_state").value_or(ContentId());
}

std::vector<ContentPair> damageSuspects(Database& database, ContentId checkedTo)
{
    // Thousands of uncompressed pictures can have one length, and thousands of files one name or date. So a content is
    // paired with the first few of such a crowd, and with those of the rest that it is linked to.
    constexpr int mostOfACrowd = 4;
    Rows rows = database.query(R"(
        WITH length AS MATERIALIZED (
            SELECT size, content_id AS id, row_number() OVER (PARTITION BY size ORDER BY content_id) AS place FROM file
            WHERE size IN (SELECT size FROM file WHERE size IN (SELECT size FROM file WHERE content_id > ?1)
                           GROUP BY size HAVING min(content_id) < max(content_id))
                AND content_id IS NOT NULL
            GROUP BY size, content_id),
        damaged AS MATERIALIZED (
            SELECT content.id, captured, name FROM content CROSS JOIN file ON content_id = content.id
            WHERE warning IS NOT NULL),
        namesake AS (
            SELECT damaged.id, content_id AS other, row_number() OVER (PARTITION BY damaged.id) AS place
            FROM (SELECT name, content_id FROM file WHERE EXISTS (SELECT 1 FROM damaged)) CROSS JOIN damaged USING (name)),
        contemporary AS (
            SELECT damaged.id, content_id AS other, row_number() OVER (PARTITION BY damaged.id) AS place
            FROM damaged CROSS JOIN file ON taken = captured AND content_id IS NOT NULL),
        pair(a, b) AS (
            SELECT one.id, other.id FROM length AS one JOIN length AS other USING (size)
            WHERE one.place <= ?2 AND one.place < other.place
            UNION ALL SELECT inner_id, outer_id FROM length AS one CROSS JOIN link ON inner_id = one.id
            WHERE EXISTS (SELECT 1 FROM file WHERE content_id = outer_id AND size = one.size)
            UNION ALL SELECT id, outer_id FROM damaged CROSS JOIN link ON inner_id = id
            UNION ALL SELECT id, inner_id FROM damaged CROSS JOIN link ON outer_id = id
            UNION ALL SELECT id, other FROM namesake WHERE place <= 8 * ?2
            UNION ALL SELECT id, other FROM contemporary WHERE place <= 8 * ?2)
        SELECT DISTINCT min(a, b), max(a, b) FROM pair
        CROSS JOIN content AS one ON one.id = a CROSS JOIN content AS other ON other.id = b
        WHERE a <> b AND max(a, b) > ?1 AND one.width = other.width AND one.height = other.height
            AND one.format = other.format AND (one.warning IS NULL OR other.warning IS NULL)
            AND (one.captured IS other.captured OR coalesce(one.warning, other.warning) IS NOT NULL))",
                               checkedTo, mostOfACrowd);
    std::vector<ContentPair> pairs;
    while (rows.next()) {
        pairs.emplace_back(rows.get<ContentId>(0), rows.get<ContentId>(1));
    }
    return pairs;
}

void saveDamageLinks(Database& database, std::span<const PhotoLink> links, ContentId checkedTo)
{
    Transaction transaction(database);
    for (const PhotoLink& link : links) {
        database.run("DELETE FROM link WHERE inner_id IN (?1, ?2) AND outer_id IN (?1, ?2)", link.inner, link.outer);
        addLink(database, link);
    }
    database.run("UPDATE link_state SET damage_checked_to = max(damage_checked_to, ?)", checkedTo);
    transaction.commit();
}

ContentSet storedContents(Database& database)
{
    ContentSet contents;
    for (Rows rows = database.query("SELECT id FROM content"); rows.next();) {
        contents.insert(rows.get<ContentId>(0));
    }
    return contents;
}

std::vector<ContentId> contentsOfSeveralFiles(Database& database)
{
    return database.column<ContentId>(
        "SELECT content_id FROM file WHERE content_id IS NOT NULL GROUP BY content_id HAVING count(*) > 1");
}

bool lacksFeatures(Database& database)
{
    return *database.value<bool>(
        "SELECT EXISTS (SELECT 1 FROM content) AND NOT EXISTS (SELECT 1 FROM content_features)");
}

} // namespace tinct::catalog
