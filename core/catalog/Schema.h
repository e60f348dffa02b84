#pragma once

#include "core/base/FileDescriptor.h"
#include "core/base/Job.h"
#include "core/catalog/Database.h"

namespace tinct::catalog {

constexpr int applicationId = 0x54'4E'43'54; ///< "TNCT", in the header of every catalog.

/// The file in the catalog's place is the database of some other program.
class ForeignDatabase : public Error {
public:
    explicit ForeignDatabase(const Path& file);
};

/// SQL that is part of the step from the previous schema version to `version`.
struct Migration {
    int version;
    const char* sql;
};

/// The scripts in core/catalog/migrations.
[[nodiscard]] std::span<const Migration> migrations();

[[nodiscard]] int latestVersion(std::span<const Migration> steps = migrations());

/// What a database's header says.
struct Header {
    int applicationId = 0;
    int version = 0;
    std::uint64_t pageSize = 0;
};

[[nodiscard]] Header headerOf(Database& database);

/// The name of a table or column as it is written in SQL.
[[nodiscard]] QString quoted(QString name);

/// Throws DamagedDatabase if SQLite finds fault with the database. This reads all of it.
void checkIntegrity(Database& database, const Job& job);

/// Holds off others that are opening a database in `folder`, since SQLite does not wait when two switch a new file to
/// a write-ahead log at once.
[[nodiscard]] FileDescriptor waitForTurnToOpen(const Path& folder);

/// Sets the options that all of a library's databases share. The file's own are set only while it is empty.
void configure(Database& database, int pageSize);

/// Readies a connection to a catalog: creates the schema, or brings an older one up to date in one transaction after
/// copying the user's tables to backup-v<old version>.db. Refuses, untouched, a newer catalog or some other database.
/// An older one that is read-only stays as it is: tables that it lacks read as empty, and columns as their default.
void prepareSchema(Database& database, std::span<const Migration> steps = migrations());

} // namespace tinct::catalog
