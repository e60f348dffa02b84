#include "core/catalog/Links.h"

namespace tinct::catalog {

std::optional<StoredPicture> storedPicture(Database& database, ContentId content)
{
    Rows row = database.query(R"(
        SELECT hash, width, height, format, captured, data FROM content JOIN content_colors ON content_id = id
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

HeldContent heldContent(Database& database, ContentId content)
{
    Rows row = database.query(
        "SELECT hash, captured, (SELECT count(*) FROM file WHERE content_id = ?1) FROM content WHERE id = ?1", content);
    return row.next() ? HeldContent{row.get<ContentHash>(0), row.get<QDateTime>(1), row.get<std::size_t>(2)}
                      : HeldContent();
}

ContentId resumeLinking(Database& database, int recipe)
{
    if (database.value<int>("SELECT recipe FROM link_state") != recipe) {
        Transaction transaction(database);
        if (database.run("UPDATE link_state SET recipe = ?1, compared_to = 0 WHERE recipe <> ?1", recipe) > 0) {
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
        database.run(R"(
            INSERT OR IGNORE INTO link SELECT ?1, ?2, ?3, ?4, ?5
            WHERE (SELECT count(*) FROM content WHERE id IN (?1, ?2)) = 2)",
                     link.inner, link.outer, link.kind, link.strength, link.share);
    }
    database.run("UPDATE link_state SET compared_to = max(compared_to, ?)", comparedTo);
    transaction.commit();
}

std::vector<PhotoLink> linksUpTo(Database& database, LinkKind last)
{
    std::vector<PhotoLink> links;
    for (Rows rows = database.query("SELECT inner_id, outer_id, kind, strength, share FROM link WHERE kind <= ?", last);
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

std::vector<ContentId> unexaminedCopies(Database& database)
{
    return database.column<ContentId>(R"(
        SELECT id FROM content WHERE may_hold_more IS NULL AND id IN (
            SELECT inner_id FROM link WHERE kind <= ?1 UNION ALL SELECT outer_id FROM link WHERE kind <= ?1))",
                                      LinkKind::Copy);
}

void setMayHoldMore(Database& database, ContentId content, bool mayHoldMore)
{
    database.run("UPDATE content SET may_hold_more = ? WHERE id = ?", mayHoldMore, content);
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
