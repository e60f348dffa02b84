#include "core/catalog/UserTables.h"

#include "core/catalog/Schema.h"

namespace tinct::catalog {
namespace {

/// `schema` is "main", or the name under which a database is attached.
std::vector<QString> userTables(Database& database, const std::string& schema)
{
    return database.column<QString>("SELECT name FROM " + schema
                                    + ".sqlite_schema WHERE type = 'table' AND name GLOB 'user_*' ORDER BY name");
}

/// Runs `sql` with a table's name in place of %1.
void runOn(Database& database, const QString& table, const QString& sql)
{
    database.runScript(sql.arg(quoted(table)).toStdString());
}

} // namespace

RowCounts countUserRows(Database& database)
{
    RowCounts counts;
    for (const QString& table : userTables(database, "main")) {
        counts[table.toStdString()] =
            database.value<std::int64_t>("SELECT count(*) FROM main." + quoted(table).toStdString()).value_or(0);
    }
    return counts;
}

void checkUserTables(Database& database)
{
    for (const QString& table : userTables(database, "main")) {
        if (database.column<QString>("PRAGMA main.integrity_check(" + quoted(table).toStdString() + ")")
            != std::vector<QString>{"ok"}) {
            throw DamagedDatabase(database.path().parent_path());
        }
    }
}

void exportUserTables(const Path& catalog, const Path& target)
{
    Database backup(target);
    backup.run("ATTACH CAST(? AS TEXT) AS library", catalog);
    Transaction transaction(backup, Transaction::Read); // The other kind would lock the catalog as well.
    for (const QString& table : userTables(backup, "library")) {
        runOn(backup, table, "DROP TABLE IF EXISTS main.%1; CREATE TABLE main.%1 AS SELECT * FROM library.%1");
    }
    backup.runScript("PRAGMA main.user_version = "
                     + std::to_string(backup.value<int>("PRAGMA library.user_version").value_or(0)));
    transaction.commit();
}

void importUserTables(Database& catalog, const Path& source)
{
    catalog.run("ATTACH CAST(? AS TEXT) AS source", source);
    Transaction transaction(catalog);
    catalog.run("PRAGMA defer_foreign_keys = ON");
    for (const QString& table : userTables(catalog, "main")) {
        if (table != u"user_folder" && table != u"user_former_place") {
            runOn(catalog, table, "DELETE FROM main.%1");
        }
    }
    for (const QString& table : userTables(catalog, "source")) {
        runOn(catalog, table, "INSERT OR IGNORE INTO main.%1 SELECT * FROM source.%1");
    }
    catalog.run("DELETE FROM main.category_model"); // It names categories by ids that may now be those of others.
    transaction.commit();
    catalog.run("DETACH source");
}

std::vector<std::pair<Path, Path>> formerPlaces(Database& database)
{
    std::vector<std::pair<Path, Path>> places;
    for (Rows rows = database.query("SELECT path, folder FROM user_former_place"); rows.next();) {
        places.emplace_back(rows.get<Path>(0), rows.get<Path>(1));
    }
    return places;
}

} // namespace tinct::catalog
