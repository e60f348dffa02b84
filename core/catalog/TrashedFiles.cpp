#include "core/catalog/TrashedFiles.h"

#include "core/base/Trash.h"
#include "core/catalog/Choices.h"

#include <algorithm>

namespace tinct::catalog {
namespace {

std::vector<TrashedFile> filesIn(Rows rows)
{
    std::vector<TrashedFile> files;
    while (rows.next()) {
        files.push_back({rows.get<Path>(0), rows.get<Path>(1), rows.get<Path>(2)});
    }
    return files;
}

std::vector<TrashedFile> allTrashed(Database& database)
{
    return filesIn(database.query("SELECT trashed, original, place FROM user_trashed ORDER BY batch DESC, place"));
}

} // namespace

std::vector<std::int64_t> trashBatches(Database& database)
{
    return database.column<std::int64_t>("SELECT DISTINCT batch FROM user_trashed ORDER BY batch DESC");
}

std::int64_t nextTrashBatch(Database& database)
{
    return database.value<std::int64_t>("SELECT max(batch) FROM user_trashed").value_or(0) + 1;
}

std::vector<TrashedFile> trashedIn(Database& database, std::int64_t batch)
{
    return filesIn(
        database.query("SELECT trashed, original, place FROM user_trashed WHERE batch = ? ORDER BY place", batch));
}

void addTrashed(Database& database, std::int64_t batch, const TrashedFile& file)
{
    database.run("INSERT OR REPLACE INTO user_trashed (trashed, original, place, batch) VALUES (?, ?, ?, ?)",
                 file.trashed, file.original, file.place, batch);
}

void removeTrashed(Database& database, const Path& trashed)
{
    database.run("DELETE FROM user_trashed WHERE trashed = ?", trashed);
}

void removeTrashedOutside(Database& database, std::span<const Path> folders)
{
    removeChoicesOutside(database, folders);
    for (const TrashedFile& file : allTrashed(database)) {
        if (std::ranges::none_of(folders, [&](const Path& folder) { return isWithin(file.place, folder); })) {
            removeTrashed(database, file.trashed);
        }
    }
}

void moveTrashed(Database& database, const Path& from, const Path& to)
{
    moveChoices(database, from, to);
    for (const TrashedFile& file : allTrashed(database)) {
        if (isWithin(file.place, from)) {
            const Path place = to / file.place.lexically_relative(from);
            database.run("UPDATE OR REPLACE user_trashed SET trashed = ?, place = ? WHERE trashed = ?",
                         followTrashed(file.trashed, place), place, file.trashed);
        }
    }
}

} // namespace tinct::catalog
