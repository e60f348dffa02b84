#include "core/catalog/Settings.h"

namespace tinct::catalog {

std::optional<Bytes> learnedPalette(Database& database)
{
    return database.value<Bytes>("SELECT value FROM user_setting WHERE name = 'learned_palette'");
}

bool usesLearnedPalette(Database& database)
{
    return database.value<bool>("SELECT value FROM user_setting WHERE name = 'uses_learned_palette'").value_or(false);
}

void saveLearnedPalette(Database& database, ByteView palette)
{
    database.run("INSERT OR REPLACE INTO user_setting VALUES ('learned_palette', ?)", palette);
}

void setUsesLearnedPalette(Database& database, bool used)
{
    database.run("INSERT OR REPLACE INTO user_setting VALUES ('uses_learned_palette', ?)", used);
}

QStringList savedSearchNames(Database& database)
{
    const auto names = database.column<QString>("SELECT name FROM user_search ORDER BY name COLLATE NOCASE");
    return {names.begin(), names.end()};
}

std::optional<SavedSearch> savedSearch(Database& database, const QString& name)
{
    Rows row = database.query("SELECT query, folder FROM user_search WHERE name = ?", name);
    return row.next() ? std::optional(SavedSearch{row.get<Bytes>(0), row.get<Path>(1)}) : std::nullopt;
}

void saveSearch(Database& database, const QString& name, const SavedSearch& search)
{
    database.run("INSERT OR REPLACE INTO user_search VALUES (?, ?, ?)", name, search.query, search.folder);
}

void replaceSavedQuery(Database& database, const QString& name, ByteView query)
{
    database.run("UPDATE user_search SET query = ? WHERE name = ?", query, name);
}

void removeSavedSearch(Database& database, const QString& name)
{
    database.run("DELETE FROM user_search WHERE name = ?", name);
}

} // namespace tinct::catalog
