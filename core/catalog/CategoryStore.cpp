#include "core/catalog/CategoryStore.h"

namespace tinct::catalog {

std::map<CategoryId, QString> categoryNames(Database& database)
{
    std::map<CategoryId, QString> names;
    for (Rows rows = database.query("SELECT id, name FROM user_category"); rows.next();) {
        names[rows.get<CategoryId>(0)] = rows.get<QString>(1);
    }
    return names;
}

Category countedCategory(Database& database, CategoryId category, const QString& name, float likelyScore)
{
    const auto decided = [&](bool isMember) {
        return database.value<int>("SELECT count(*) FROM usable_decision WHERE category_id = ? AND is_member = ?",
                                   category, isMember);
    };
    const auto likely = database.value<int>("SELECT count(*) FROM open_suggestion WHERE category_id = ? AND score >= ?",
                                            category, likelyScore);
    return {category, name, decided(true).value_or(0), decided(false).value_or(0), likely.value_or(0)};
}

CategoryId addCategory(Database& database, const QString& name)
{
    return *database.value<CategoryId>("INSERT INTO user_category (name) VALUES (?) RETURNING id", name);
}

void renameCategory(Database& database, CategoryId category, const QString& name)
{
    database.run("UPDATE user_category SET name = ? WHERE id = ?", name, category);
}

void removeCategory(Database& database, CategoryId category)
{
    database.run("DELETE FROM user_category WHERE id = ?", category);
    database.run("DELETE FROM category_model WHERE NOT EXISTS (SELECT 1 FROM user_category)");
}

void saveDecision(Database& database, const DecisionRecord& record)
{
    if (record.decision == Decision::Undecided) {
        database.run("DELETE FROM user_decision WHERE category_id = ? AND hash = ?", record.category, record.hash);
        return;
    }
    database.run(R"(
        INSERT INTO user_decision SELECT id, ?2, ?3, ?4 FROM user_category WHERE id = ?1
        ON CONFLICT DO UPDATE SET is_member = ?3, source = coalesce(?4, source))",
                 record.category, record.hash, record.decision == Decision::Member,
                 record.source.empty() ? std::nullopt : std::optional(record.source));
}

std::vector<DecisionRecord> decisions(Database& database, std::optional<CategoryId> category)
{
    std::vector<DecisionRecord> all;
    Rows rows = database.query(R"(
        SELECT category_id, hash, is_member, source FROM usable_decision
        WHERE category_id IN (SELECT id FROM user_category WHERE ?1 IS NULL OR id = ?1) ORDER BY category_id, hash)",
                               category);
    while (rows.next()) {
        all.push_back({rows.get<CategoryId>(0), rows.get<ContentHash>(1),
                       rows.get<bool>(2) ? Decision::Member : Decision::Rejected,
                       rows.get<std::optional<Path>>(3).value_or(Path())});
    }
    return all;
}

std::vector<ContentId> membersInLibrary(Database& database, CategoryId category)
{
    return database.column<ContentId>(
        "SELECT id FROM user_decision JOIN content USING (hash) WHERE category_id = ? AND is_member ORDER BY id",
        category);
}

void saveExample(Database& database, ContentHash hash, ByteView thumbnail)
{
    database.run("INSERT OR IGNORE INTO user_example SELECT hash, ?2 FROM user_decision WHERE hash = ?1", hash,
                 thumbnail);
}

std::optional<Bytes> exampleThumbnail(Database& database, ContentHash hash)
{
    return database.value<Bytes>("SELECT thumbnail FROM user_example WHERE hash = ?", hash);
}

bool isAtHand(Database& database, ContentHash hash)
{
    return *database.value<bool>(R"(
        SELECT EXISTS (SELECT 1 FROM user_example WHERE hash = ?1)
            OR EXISTS (SELECT 1 FROM content JOIN file ON content_id = content.id WHERE hash = ?1))",
                                 hash);
}

} // namespace tinct::catalog
