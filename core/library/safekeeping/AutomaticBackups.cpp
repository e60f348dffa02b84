#include "core/library/safekeeping/AutomaticBackups.h"

#include "core/catalog/BackupFile.h"
#include "core/catalog/LibraryFiles.h"
#include "core/library/safekeeping/BackupFolder.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t newestKept = 3;
constexpr std::size_t earlierDaysKept = 3;

void keepForTable(std::span<const BackupSummary> backups, const std::string& table, std::set<std::size_t>& kept)
{
    const auto rowsIn = [&](std::size_t i) {
        const auto found = backups[i].rows.find(table);
        return found == backups[i].rows.end() ? 0 : found->second;
    };
    std::size_t fullest = 0;
    std::optional<std::size_t> beforeLoss;
    for (std::size_t i = 1; i < backups.size(); ++i) {
        fullest = rowsIn(i) >= rowsIn(fullest) ? i : fullest;
        beforeLoss = rowsIn(i - 1) > 0 && 2 * rowsIn(i) <= rowsIn(i - 1) ? i - 1 : beforeLoss;
    }
    kept.insert({fullest, beforeLoss.value_or(fullest)});
}

/// Damaged backups neither count nor are removed.
void rotate(const Path& library)
{
    std::vector<Path> files;
    std::vector<BackupSummary> summaries;
    std::optional<ContentHash> previousHash;
    for (const Path& file : backupFolder::automaticBackups(library)) {
        Database backup(file, Database::Mode::ReadOnly);
        const std::optional<ContentHash> hash = catalog::verifiedHash(backup);
        if (std::error_code ignored; hash && std::exchange(previousHash, hash) == hash) {
            remove(file, ignored); // It has the very bytes of the one before.
        } else if (hash) {
            files.push_back(file);
            summaries.push_back({backupFolder::timeOf(file).toLocalTime().date(), catalog::countUserRows(backup)});
        }
    }
    const std::set<std::size_t> kept = backupsToKeep(summaries);
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (std::error_code ignored; !kept.contains(i)) {
            remove(files[i], ignored);
        }
    }
}

} // namespace

void backUpEntries(Storage& storage)
{
    if (!storage.exists() || storage.read()->isReadOnly()) {
        return;
    }
    const FileDescriptor lock = backupFolder::lock(storage.folder());
    catalog::checkUserTables(*storage.read());
    catalog::writeBackupFile(backupFolder::nextAutomaticBackup(storage.folder()), [&](const Path& draft) {
        catalog::exportUserTables(storage.folder() / catalog::catalogName, draft);
    });
    rotate(storage.folder());
}

std::set<std::size_t> backupsToKeep(std::span<const BackupSummary> backups)
{
    std::set<std::size_t> kept;
    std::set<QDate> days;
    std::set<std::string> tables;
    for (std::size_t age = 0; age < backups.size(); ++age) {
        const std::size_t i = backups.size() - 1 - age;
        const bool isLastOfItsDay = days.insert(backups[i].day).second;
        if (age < newestKept || (isLastOfItsDay && days.size() <= 1 + earlierDaysKept)) {
            kept.insert(i);
        }
        for (const auto& [table, rows] : backups[i].rows) {
            tables.insert(table);
        }
    }
    for (const std::string& table : tables) {
        keepForTable(backups, table, kept);
    }
    return kept;
}

} // namespace tinct
