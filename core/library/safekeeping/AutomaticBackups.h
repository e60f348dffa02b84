#pragma once

#include "core/catalog/Storage.h"
#include "core/catalog/UserTables.h"

namespace tinct {

/// Backs up what the user has entered, unless the newest automatic backup holds just that, and removes the backups
/// that are no longer needed. Throws DamagedDatabase rather than back up damaged tables.
void backUpEntries(Storage& storage);

struct BackupSummary {
    QDate day;
    catalog::RowCounts rows;
};

/// Which of some backups, the oldest first, are to be kept: the newest three, and the last of each of three earlier
/// days. So that an emptied library cannot push out the good ones, each table also keeps the backup that has the most
/// of it, and the last one before it lost half of its rows or more.
[[nodiscard]] std::set<std::size_t> backupsToKeep(std::span<const BackupSummary> backups);

} // namespace tinct
