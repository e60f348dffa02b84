#pragma once

#include "core/catalog/Database.h"

/// The record of what was moved to the trash, so that each batch can be put back.
namespace tinct::catalog {

struct TrashedFile {
    Path trashed;
    Path original; ///< Where it was, as the trash knows it.
    Path place;    ///< Where it belongs, which is elsewhere once its folder has moved.
};

/// The numbers of the batches that are on record, the latest first.
[[nodiscard]] std::vector<std::int64_t> trashBatches(Database& database);
[[nodiscard]] std::int64_t nextTrashBatch(Database& database);

[[nodiscard]] std::vector<TrashedFile> trashedIn(Database& database, std::int64_t batch);
void addTrashed(Database& database, std::int64_t batch, const TrashedFile& file);
void removeTrashed(Database& database, const Path& trashed);

/// Drops the record of each file that belongs in none of these folders. It stays in the trash.
void removeTrashedOutside(Database& database, std::span<const Path> folders);

/// Follows a folder to another place, and the trash of its disk if that has moved too.
void moveTrashed(Database& database, const Path& from, const Path& to);

} // namespace tinct::catalog
