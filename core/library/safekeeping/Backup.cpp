#include "core/library/safekeeping/Backup.h"

#include "core/base/FileDescriptor.h"
#include "core/catalog/BackupFile.h"
#include "core/catalog/Folders.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"
#include "core/catalog/Storage.h"
#include "core/catalog/UserTables.h"
#include "core/library/safekeeping/BackupFolder.h"

#include <sys/stat.h>

#include <algorithm>

namespace tinct {
namespace {

bool mayBeReplaced(const Path& file)
{
    std::error_code error;
    const std::filesystem::file_status status = symlink_status(file, error);
    if (!is_regular_file(status)) {
        return !exists(status);
    }
    Database existing(file, Database::Mode::ReadOnly);
    return file_size(file, error) == 0 || catalog::isBackupFile(existing);
}

void checkTarget(const Path& file, const Path& libraryFolder)
{
    if (isWithin(file, libraryFolder)) {
        throw Error(QObject::tr("%1 is inside the library, and would be lost with it. Choose another place, at best on "
                                "another disk.")
                        .arg(toText(file)));
    }
    if (!mayBeReplaced(file)) {
        throw Error(QObject::tr("%1 exists and is not a Tinct backup, so it was left as it is. Choose another name.")
                        .arg(toText(file)));
    }
}

/// Returns the number of photos.
std::int64_t copyLibrary(Storage& storage, const Path& draft, const Job& job)
{
    catalog::copyDatabase(*storage.read(), draft, job);
    std::vector<catalog::Checksums> contents;
    std::int64_t photos = 0;
    {
        Database copy(draft, Database::Mode::Existing);
        catalog::checkIntegrity(copy, job);
        catalog::prepareSchema(copy); // A read-only library may be of an older version.
        contents = catalog::allChecksums(copy);
        photos = catalog::countPhotos(copy).all;
    }
    // An id never changes its meaning within a library, so it does not matter that indexing has gone on meanwhile.
    const auto thumbnailOf = [&](const catalog::Checksums& wanted) { return storage.thumbnails().get(wanted.content); };
    ThumbnailFile(draft, Database::Mode::Existing).fill(contents, thumbnailOf, job);
    return photos;
}

QDateTime modificationTime(const Path& file)
{
    struct stat status = {};
    return ::stat(file.c_str(), &status) == 0 ? QDateTime::fromSecsSinceEpoch(status.st_mtime) : QDateTime();
}

StoredBackup examine(const Path& file, StoredBackup::Kind kind, const QDateTime& time)
{
    StoredBackup backup{file, kind, time};
    try {
        Database database(file, Database::Mode::ReadOnly);
        backup.isDamaged = kind == StoredBackup::Kind::Automatic && !catalog::verifiedHash(database);
        catalog::RowCounts counts = catalog::countUserRows(database);
        for (const auto& [table, rows] : counts) {
            backup.entries += rows;
        }
        backup.isDamaged |= counts.empty();
        backup.folders = counts["user_folder"];
        backup.categories = counts["user_category"];
    } catch (const Error&) {
        backup.isDamaged = true;
    }
    return backup;
}

} // namespace

std::int64_t backUpLibrary(Library& library, const Path& file, const Job& job)
{
    if (!file.has_filename()) {
        throw Error(QObject::tr("A backup needs the name of a file to write, such as library.tinct."));
    }
    if (!library.storage().exists()) {
        throw Error(QObject::tr("There is no library in %1 to back up.").arg(toText(library.folder())));
    }
    static_cast<void>(library.storage().read()); // What is wrong with the library is said in its own words.
    const Path target = resolved(absolute(file).parent_path()) / file.filename();
    checkTarget(target, library.folder());

    std::int64_t photos = 0;
    try {
        catalog::writeBackupFile(
            target, [&](const Path& draft) { photos = copyLibrary(library.storage(), draft, job); }, job);
    } catch (const DamagedDatabase&) {
        throw DamagedDatabase(library.folder());
    } catch (const FileError& error) {
        throw Error(QObject::tr("Cannot write the backup %1: %2").arg(toText(target), error.cause()));
    } catch (const Error&) {
        static_cast<void>(library.storage().exists()); // It throws if a restore was the cause.
        throw Error(QObject::tr("Cannot write the backup %1: its disk is full or failing. Free some space, or choose "
                                "another place.")
                        .arg(toText(target)));
    }
    return photos;
}

std::vector<StoredBackup> storedBackups(const Path& libraryFolder)
{
    catalog::checkLibraryFolder(libraryFolder);
    const Path folder = resolved(libraryFolder);
    std::vector<StoredBackup> all;
    for (const Path& file : backupFolder::automaticBackups(folder)) {
        all.push_back(examine(file, StoredBackup::Kind::Automatic, backupFolder::timeOf(file)));
    }
    for (const Path& kept : backupFolder::replacedLibraries(folder)) {
        if (std::error_code ignored; exists(kept / catalog::catalogName, ignored)) {
            all.push_back(
                examine(kept / catalog::catalogName, StoredBackup::Kind::ReplacedLibrary, backupFolder::timeOf(kept)));
        }
    }
    for (const Path& file : catalog::upgradeBackups(folder)) {
        all.push_back(examine(file, StoredBackup::Kind::BeforeUpgrade, modificationTime(file)));
    }
    std::ranges::stable_sort(all, std::greater(), &StoredBackup::time);
    return all;
}

QString describe(const StoredBackup& backup)
{
    const QString kind = backup.kind == StoredBackup::Kind::Automatic ? QObject::tr("Automatic backup")
                       : backup.kind == StoredBackup::Kind::BeforeUpgrade
                           ? QObject::tr("Backup before an upgrade")
                           : QObject::tr("Library that a restore replaced");
    return backup.isDamaged ? QObject::tr("%1 (damaged)").arg(kind)
                            : QObject::tr("%1 (folders: %L2, categories: %L3, other entries: %L4)")
                                  .arg(kind)
                                  .arg(backup.folders)
                                  .arg(backup.categories)
                                  .arg(backup.entries - backup.folders - backup.categories);
}

} // namespace tinct
