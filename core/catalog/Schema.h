#pragma once

#include "core/base/FileDescriptor.h"
#include "core/catalog/Database.h"

namespace tinct::catalog {

/// SQL that is part of the step from the previous schema version to `version`.
struct Migration {
    int version;
    const char* sql;
};

/// The scripts in core/catalog/migrations.
[[nodiscard]] std::span<const Migration> migrations();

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
