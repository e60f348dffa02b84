#pragma once

#include "core/base/Job.h"
#include "core/catalog/Database.h"

/// A backup is a SQLite database with an application id of its own, followed by a hash of all its bytes. It holds
/// either a whole catalog with a table of thumbnails, or the user_* tables alone.
namespace tinct::catalog {

/// Has `fill` make a database at a temporary path, and turns that into the backup `file`. After a crash, `file` is
/// either whole or as it was.
void writeBackupFile(const Path& file, const std::function<void(const Path& draft)>& fill, const Job& job = {});

/// Whether the file starts like a backup, be it whole or not.
[[nodiscard]] bool isBackupFile(Database& file);

/// The hash at a backup's end. Nothing if it is not that of the bytes before it.
[[nodiscard]] std::optional<ContentHash> verifiedHash(Database& file, const Job& job = {});

/// Copies a database as it is at one moment, without its free pages, to a new file that only its owner can read.
void copyDatabase(Database& source, const Path& target, const Job& job = {});

/// Whether it has more than the user_* tables.
[[nodiscard]] bool holdsCatalog(Database& database);

/// Copies a catalog or a whole backup as a catalog of the latest schema version, without thumbnails or segments.
void copyAsCatalog(Database& source, const Path& target, const Job& job);

} // namespace tinct::catalog
