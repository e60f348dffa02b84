#include "core/catalog/Choices.h"

#include "core/catalog/Sql.h"

#include <algorithm>

namespace tinct::catalog {
namespace {

constexpr std::array tablesWithPaths{"user_folder_rule", "user_mark"};

/// Each rule with `folder`, the path that its directory has now. That is another than the stored one after a rename.
const std::string selectRules = R"(
    SELECT coalesce((SELECT path FROM directory WHERE path = rule.path AND identity = rule.identity),
                    (SELECT path FROM directory WHERE identity = rule.identity AND identity <> 0), path) AS folder,
        kind, path
    FROM user_folder_rule AS rule)";

} // namespace

std::vector<CleanupRule> cleanupRules(Database& database)
{
    std::vector<CleanupRule> rules;
    for (Rows rows = database.query("SELECT DISTINCT folder, kind FROM (" + selectRules + ") ORDER BY folder, kind");
         rows.next();) {
        rules.push_back({rows.get<Path>(0), rows.get<CleanupRule::Kind>(1)});
    }
    return rules;
}

void addCleanupRule(Database& database, const CleanupRule& rule)
{
    // A folder that was renamed gives up its old path first, which this one may have taken.
    database.run("UPDATE OR REPLACE user_folder_rule SET path = now.folder FROM (" + selectRules
                 + ") AS now WHERE now.path = user_folder_rule.path AND now.kind = user_folder_rule.kind");
    database.run(R"(
        INSERT OR REPLACE INTO user_folder_rule
        VALUES (?1, ?2, coalesce((SELECT identity FROM directory WHERE path = ?1), 0)))",
                 rule.folder, rule.kind);
}

int removeCleanupRules(Database& database, const Path& folder, std::optional<CleanupRule::Kind> kind)
{
    return database.run("DELETE FROM user_folder_rule WHERE (path, kind) IN (SELECT path, kind FROM (" + selectRules
                            + ") WHERE folder = ?1 AND (?2 IS NULL OR kind = ?2))",
                        folder, kind);
}

std::multimap<ContentHash, FileChoice> choices(Database& database, ReviewKind review)
{
    std::multimap<ContentHash, FileChoice> all;
    for (Rows rows =
             database.query("SELECT hash, path, identity, kind, keeper FROM user_mark WHERE review = ?", review);
         rows.next();) {
        const auto hash = rows.get<ContentHash>(0);
        all.emplace(hash, FileChoice{hash,
                                     rows.get<Path>(1),
                                     rows.get<std::int64_t>(2),
                                     {rows.get<Choice::Kind>(3), rows.get<ContentHash>(4)}});
    }
    return all;
}

void saveChoice(Database& database, ReviewKind review, const FileChoice& file)
{
    // The second condition finds the choice that was made before the file moved. Links share an identity, but their
    // paths are still in the library.
    database.run(R"(
        DELETE FROM user_mark AS mark WHERE review = ?1 AND hash = ?2 AND (?5 OR kind NOT IN (?6, ?7))
            AND (path = ?3 OR identity = ?4 AND identity <> 0 AND NOT EXISTS (
                SELECT 1 FROM content JOIN file ON content_id = content.id JOIN directory ON directory.id = directory_id
                WHERE content.hash = ?2 AND CAST(directory.path || '/' || name AS BLOB) = mark.path)))",
                 review, file.hash, file.path, file.identity, file.choice.kind != Choice::Kind::SmallerCopy,
                 Choice::Kind::Stay, Choice::Kind::Keeper);
    if (file.choice.kind != Choice::Kind::None) {
        database.run("INSERT OR IGNORE INTO user_mark VALUES (?, ?, ?, ?, ?, ?)", review, file.hash, file.path,
                     file.identity, file.choice.kind, file.choice.keeper);
    }
}

void removeChoices(Database& database, const Photo& photo)
{
    for (const ReviewKind review : {ReviewKind::Duplicates, ReviewKind::SimilarShots}) {
        saveChoice(database, review, {photo.hash, photo.path, photo.identity});
    }
}

void inheritCategories(Database& database, ContentHash removed, ContentHash keeper)
{
    database.run(R"(
        INSERT OR IGNORE INTO user_decision (category_id, hash, is_member)
        SELECT category_id, ?2, TRUE FROM user_decision WHERE hash = ?1 AND is_member)",
                 removed, keeper);
}

std::vector<QString> categoriesOf(Database& database, ContentHash hash)
{
    return database.column<QString>(
        "SELECT name FROM user_decision JOIN user_category ON id = category_id WHERE hash = ? AND is_member ORDER BY 1",
        hash);
}

void removeChoicesOutside(Database& database, std::span<const Path> folders)
{
    for (const std::string table : tablesWithPaths) {
        for (const Path& path : database.column<Path>("SELECT DISTINCT path FROM " + table)) {
            const auto overlaps = [&](const Path& folder) { return isWithin(path, folder) || isWithin(folder, path); };
            if (std::ranges::none_of(folders, overlaps)) {
                database.run("DELETE FROM " + table + " WHERE path = ?", path);
            }
        }
    }
}

void moveChoices(Database& database, const Path& from, const Path& to)
{
    // A folder that leaves a protected one, by being relocated, must not lose its protection on the way.
    for (const CleanupRule& rule : cleanupRules(database)) {
        if (rule.kind == CleanupRule::Kind::NeverRemove && isWithin(from, rule.folder) && !isWithin(to, rule.folder)) {
            addCleanupRule(database, {from, rule.kind});
        }
    }
    for (const std::string table : tablesWithPaths) {
        database.run("UPDATE OR REPLACE " + table
                         + " SET path = CAST(?2 || substr(path, length(?1) + 1) AS BLOB) WHERE "
                         + isWithinFirstParameter("path"),
                     from, to);
    }
}

} // namespace tinct::catalog
