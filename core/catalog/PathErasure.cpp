#include "core/catalog/PathErasure.h"

#include "core/catalog/Schema.h"

namespace tinct::catalog {
namespace {

constexpr std::chrono::seconds readerPatience(60);

/// Runs `change`, an UPDATE or DELETE of `table` that lacks its condition, on the rows that have a forgotten path in
/// `column`. Returns how many there were.
int changeForgotten(Database& database, const QString& change, const QString& table, const QString& column,
                    const IsForgotten& isForgotten)
{
    // Absolute paths are the blobs from "/" up to "0", which follows it, that have no zero byte.
    const QString select = QStringLiteral("SELECT %2 FROM %1 WHERE %2 >= x'2F' AND %2 < x'30' AND NOT instr(%2, x'00')")
                               .arg(quoted(table), quoted(column));
    std::vector<Path> paths = database.column<Path>(select.toStdString());
    std::erase_if(paths, std::not_fn(isForgotten));
    if (paths.empty()) {
        return 0;
    }
    // The column may have no index, so a statement for each path would read the whole table each time.
    database.runScript("CREATE TEMP TABLE erased (path BLOB)");
    for (const Path& path : paths) {
        database.run("INSERT INTO temp.erased VALUES (?)", path);
    }
    const int changed = database.run((change + " WHERE " + quoted(column) + " IN temp.erased").toStdString());
    database.runScript("DROP TABLE temp.erased");
    return changed;
}

int deleteRowsOnce(Database& database, const IsForgotten& isForgotten)
{
    int deleted = 0;
    for (const auto& table : database.column<QString>("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
        // A hash could look like a path by chance, and the data of contents is too much to read for nothing.
        for (const auto& column : database.column<QString>(
                 "SELECT name FROM pragma_table_info(?) WHERE type IN ('BLOB', '') AND name NOT IN ('hash', 'data')",
                 table)) {
            deleted += changeForgotten(database, "DELETE FROM " + quoted(table), table, column, isForgotten);
        }
    }
    return deleted;
}

} // namespace

std::vector<Path> forgottenPaths(Database& database)
{
    return database.column<Path>("SELECT path FROM forgotten_path");
}

void setForgottenPaths(Database& database, std::span<const Path> paths)
{
    database.run("DELETE FROM forgotten_path");
    for (const Path& path : paths) {
        database.run("INSERT INTO forgotten_path VALUES (?)", path);
    }
}

void clearPathsInEntries(Database& database, const IsForgotten& isForgotten)
{
    changeForgotten(database, "UPDATE user_decision SET source = NULL", "user_decision", "source", isForgotten);
    changeForgotten(database, "UPDATE user_search SET folder = x''", "user_search", "folder", isForgotten);
}

void deleteRowsWithPaths(Database& database, const IsForgotten& isForgotten)
{
    // Deleting a folder's row has a trigger write its path into another table.
    while (deleteRowsOnce(database, isForgotten) > 0) {
    }
}

void purgeDeletedBytes(Database& database)
{
    // secure_delete is not enough: it misses the copies of rows that are left behind when pages are split and merged.
    database.runScript("VACUUM");
    if (!database.checkpoint(readerPatience)) {
        throw Error(QObject::tr("Another program is reading %1.").arg(toText(database.path())));
    }
}

} // namespace tinct::catalog
