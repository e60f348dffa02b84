#include "core/library/safekeeping/BackupSource.h"

#include "core/catalog/BackupFile.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"
#include "core/catalog/UserTables.h"

#include <fcntl.h>
#include <unistd.h>

namespace tinct {
namespace {

Error notABackup(const Path& file)
{
    return Error(QObject::tr("%1 is not a backup of a Tinct library, or its start is damaged. Nothing was changed.")
                     .arg(toText(file)));
}

Error damagedBackup(const Path& file)
{
    return Error(
        QObject::tr("%1 is damaged or cut short, so nothing was changed. Try another backup.").arg(toText(file)));
}

Path readableFile(const Path& given)
{
    if (given.empty()) {
        throw Error(QObject::tr("The backup's path is empty. Give the file to restore."));
    }
    std::error_code ignored;
    Path file = resolved(is_directory(given, ignored) ? given / catalog::catalogName : given);
    if (::faccessat(AT_FDCWD, file.c_str(), R_OK, AT_EACCESS) != 0) {
        throw FileError(file, errno);
    }
    if (!is_regular_file(file, ignored)) {
        throw notABackup(file);
    }
    return file;
}

/// Older versions wrote the schema version of a backup from before an upgrade into its name alone. 0 for other names.
int versionInName(const Path& file)
{
    for (int version = 1; version < catalog::latestVersion(); ++version) {
        if (file == catalog::upgradeBackupPath(file.parent_path(), version)) {
            return version;
        }
    }
    return 0;
}

} // namespace

BackupSource::BackupSource(const Path& file, const Job& job)
    : m_database(readableFile(file), Database::Mode::ReadOnly)
{
    try {
        check(job);
    } catch (const DamagedDatabase&) {
        constexpr std::string_view sqliteMagic = "SQLite format 3";
        Bytes start(sqliteMagic.size());
        const bool isDatabase = m_database.readFile(0, start) && std::ranges::equal(start, bytesOf(sqliteMagic));
        throw isDatabase ? damagedBackup(m_database.path()) : notABackup(m_database.path());
    }
}

void BackupSource::check(const Job& job)
{
    const Path& file = m_database.path();
    const bool isBackupFile = catalog::isBackupFile(m_database);
    if (isBackupFile && !catalog::verifiedHash(m_database, job)) {
        throw damagedBackup(file);
    }
    const catalog::Header header = catalog::headerOf(m_database);
    m_version = header.version > 0 ? header.version : versionInName(file);
    m_isWholeLibrary = catalog::holdsCatalog(m_database);
    const bool isOurs = isBackupFile || header.applicationId == (m_isWholeLibrary ? catalog::applicationId : 0);
    if (!isOurs || m_version == 0 || !catalog::countUserRows(m_database).contains("user_folder")) {
        throw notABackup(file);
    }
    if (m_version > catalog::latestVersion()) {
        throw Error(QObject::tr("%1 was written by a newer version of Tinct, so nothing was changed. Update Tinct to "
                                "restore it.")
                        .arg(toText(file)));
    }
    if (isBackupFile) {
        m_thumbnails = m_isWholeLibrary ? file : Path();
        return;
    }
    // SQLite reads the missing end of a last page as zeros.
    if (file_size(file) % header.pageSize != 0) {
        throw damagedBackup(file);
    }
    catalog::checkIntegrity(m_database, job);
    const Path beside = file.parent_path() / catalog::thumbnailsName;
    if (std::error_code ignored; file.filename() == catalog::catalogName && is_regular_file(beside, ignored)) {
        m_thumbnails = beside;
    }
}

void BackupSource::extractCatalog(const Path& target, const Job& job)
{
    if (m_isWholeLibrary) {
        catalog::copyAsCatalog(m_database, target, job);
        return;
    }
    // The entries go into an empty catalog of their own version, so that the migrations convert them as usual.
    const Path entries = target.native() + ".entries";
    catalog::copyDatabase(m_database, entries, job);
    std::vector<catalog::Migration> steps(catalog::migrations().begin(), catalog::migrations().end());
    std::erase_if(steps, [this](const catalog::Migration& step) { return step.version > m_version; });
    Database database(target);
    catalog::prepareSchema(database, steps);
    catalog::importUserTables(database, entries);
    catalog::prepareSchema(database);
}

} // namespace tinct
