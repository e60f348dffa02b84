#include "core/catalog/Schema.h"

#include "core/catalog/LibraryFiles.h"
#include "core/catalog/UserTables.h"

#include <QStringList>

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <array>

namespace tinct::catalog {
namespace {

int checkedVersion(Database& database, int latest)
{
    Rows row = database.query("SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema) FROM "
                              "pragma_application_id, pragma_user_version");
    const bool isEmpty = !row.next() || !row.get<bool>(2);
    if (!isEmpty && row.get<int>(0) != applicationId) {
        throw ForeignDatabase(database.path());
    }
    if (row.get<int>(1) > latest) {
        throw Error(QObject::tr("The library in %1 was written by a newer version of Tinct, and was left as it is. "
                                "Update Tinct to open it.")
                        .arg(toText(database.path().parent_path())));
    }
    return row.get<int>(1);
}

/// A query that reads a table of an older schema as `latest` defines it. Empty if the table is up to date.
QString queryAsLatest(Database& older, Database& latest, const QString& table)
{
    const auto present = older.column<QString>("SELECT name FROM pragma_table_info(?, 'main')", table);
    QStringList columns;
    bool lacksColumn = false;
    for (Rows rows = latest.query("SELECT name, coalesce(dflt_value, 'NULL') FROM pragma_table_info(?)", table);
         rows.next();) {
        const auto name = rows.get<QString>(0);
        const bool isMissing = std::ranges::count(present, name) == 0;
        columns << (isMissing ? rows.get<QString>(1) + " AS " : QString()) + quoted(name);
        lacksColumn |= isMissing;
    }
    const QString source = present.empty() ? QStringLiteral(" WHERE 0") : " FROM main." + table;
    return lacksColumn ? "SELECT " + columns.join(", ") + source : QString();
}

/// Has a catalog that cannot be migrated read like one that was. A temporary view hides the table of the same name.
void emulateLatestSchema(Database& database, std::span<const Migration> steps)
{
    Database latest({});
    prepareSchema(latest, steps);
    for (const auto& table :
         latest.column<QString>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")) {
        if (const QString query = queryAsLatest(database, latest, table); !query.isEmpty()) {
            database.runScript(QStringLiteral("CREATE TEMP VIEW %1 AS %2").arg(table, query).toStdString());
        }
    }
    // The catalog's own views cannot see temporary ones, so they are hidden too.
    for (const auto& view : latest.column<std::string>("SELECT sql FROM sqlite_schema WHERE type = 'view'")) {
        database.runScript("CREATE TEMP" + view.substr(std::string_view("CREATE").size()));
    }
}

} // namespace

ForeignDatabase::ForeignDatabase(const Path& file)
    : Error(QObject::tr("%1 is not a Tinct library. Choose another folder for the library. If the file is a backup, "
                        "move it elsewhere and restore it from there.")
                .arg(toText(file)))
{
}

std::span<const Migration> migrations()
{
    static constexpr std::array all{
#include "Migrations.inc"
    };
    return all;
}

int latestVersion(std::span<const Migration> steps)
{
    return std::ranges::max(steps, {}, &Migration::version).version;
}

Header headerOf(Database& database)
{
    const auto pragma = [&](const std::string& name) { return database.value<int>("PRAGMA " + name).value_or(0); };
    return {pragma("application_id"), pragma("user_version"), static_cast<std::uint64_t>(pragma("page_size"))};
}

QString quoted(QString name)
{
    return '"' + name.replace('"', QStringLiteral("\"\"")) + '"';
}

void checkIntegrity(Database& database, const Job& job)
{
    job.report(QObject::tr("Checking for damage"), 0, 0);
    const std::stop_callback interrupt(job.stop, [&] { database.interrupt(); });
    if (database.value<QString>("PRAGMA main.integrity_check(1)") != u"ok") {
        throw DamagedDatabase(database.path().parent_path());
    }
}

FileDescriptor waitForTurnToOpen(const Path& folder)
{
    FileDescriptor turn(folder, O_RDONLY | O_DIRECTORY);
    ::flock(turn.get(), LOCK_EX);
    return turn;
}

void configure(Database& database, int pageSize)
{
    if (database.value<int>("PRAGMA page_count") == 0) {
        database.runScript("PRAGMA page_size = " + std::to_string(pageSize) + "; PRAGMA auto_vacuum = INCREMENTAL");
    }
    // With a write-ahead log, NORMAL can lose the last seconds of indexing in a power cut but never the database.
    // Database itself syncs what users enter.
    database.runScript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA "
                       "journal_size_limit = 33554432; PRAGMA secure_delete = FAST");
}

void prepareSchema(Database& database, std::span<const Migration> steps)
{
    const int latest = latestVersion(steps);
    const int stored = checkedVersion(database, latest);
    configure(database, 8192);
    if (stored == latest) {
        return;
    }
    if (stored > 0 && database.isReadOnly()) {
        emulateLatestSchema(database, steps);
        return;
    }

    Transaction transaction(database);
    const int found = checkedVersion(database, latest); // Another process may have been first.
    if (found > 0 && found < latest) {
        exportUserTables(database.path(), upgradeBackupPath(database.path().parent_path(), found));
    }
    for (int version = found + 1; version <= latest; ++version) {
        for (const Migration& step : steps) {
            if (step.version == version) {
                database.runScript(step.sql);
            }
        }
    }
    database.runScript("PRAGMA application_id = " + std::to_string(applicationId)
                       + "; PRAGMA user_version = " + std::to_string(latest));
    transaction.commit();
}

} // namespace tinct::catalog
