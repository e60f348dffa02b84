#include "core/library/safekeeping/Erasure.h"

#include "core/catalog/BackupFile.h"
#include "core/catalog/Contents.h"
#include "core/catalog/Folders.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/PathErasure.h"
#include "core/catalog/Schema.h"
#include "core/catalog/Storage.h"
#include "core/catalog/UserTables.h"
#include "core/library/safekeeping/BackupFolder.h"
#include "core/library/searching/SavedSearches.h"

#include <QSettings>
#include <QUrl>

#include <algorithm>
#include <climits>
#include <fstream>

namespace tinct {
namespace {

/// The paths at or below some folders, but for those that are still part of the library.
class ForgottenPaths {
public:
    explicit ForgottenPaths(Database& database)
        : m_tops(catalog::forgottenPaths(database))
        , m_folders(catalog::folders(database))
        , m_exclusions(catalog::exclusions(database))
    {
        std::erase_if(m_tops, [this](const Path& top) { return !top.is_absolute() || isInLibrary(top); });
    }

    [[nodiscard]] const std::vector<Path>& tops() const { return m_tops; }

    bool operator()(const Path& path) const
    {
        return std::ranges::any_of(m_tops, [&](const Path& top) { return isWithin(path, top); }) && !isInLibrary(path);
    }

private:
    [[nodiscard]] bool isInLibrary(const Path& path) const
    {
        return std::ranges::any_of(m_folders, [&](const Path& folder) {
            return isWithin(path, folder) && std::ranges::none_of(m_exclusions, [&](const Path& exclusion) {
                       return isWithin(path, exclusion) && isWithin(exclusion, folder);
                   });
        });
    }

    std::vector<Path> m_tops;
    std::vector<Path> m_folders;
    std::vector<Path> m_exclusions;
};

void eraseInEntries(Database& database, const ForgottenPaths& forgotten)
{
    // These hold the path that a picture was opened by, which may lead through a link.
    const auto isForgotten = [&](const Path& path) {
        return !path.empty() && (forgotten(path) || forgotten(resolved(path)));
    };
    catalog::clearPathsInEntries(database, isForgotten);
    clearSavedExamplePaths(database, isForgotten);
}

/// Erases in a database that is not the library's own. Returns the contents that went with the paths.
std::vector<ContentId> eraseInCopy(const Path& file, const ForgottenPaths& forgotten)
{
    Database database(file, Database::Mode::Existing);
    catalog::checkIntegrity(database, {});
    if (catalog::countUserRows(database).empty()) {
        throw DamagedDatabase(file.parent_path());
    }
    database.run("PRAGMA foreign_keys = ON");
    Transaction transaction(database);
    eraseInEntries(database, forgotten);
    catalog::deleteRowsWithPaths(database, forgotten);
    std::vector<ContentId> contents;
    if (catalog::holdsCatalog(database)) {
        contents = catalog::contentsToPurge(database);
        catalog::purgeContents(database, contents);
    }
    transaction.commit();
    catalog::purgeDeletedBytes(database);
    return contents;
}

/// SQL cannot change a damaged file, which may still be worth a rescue by hand. So it stays, with the folders' paths
/// overwritten where they stand.
void overwritePaths(const Path& file, const ForgottenPaths& forgotten)
{
    constexpr std::size_t chunkSize = 1U << 20U;
    std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
    std::error_code absent;
    const std::uint64_t size = file_size(file, absent);
    for (std::uint64_t offset = 0; !absent && offset < size; offset += chunkSize - PATH_MAX) { // The chunks overlap.
        QByteArray chunk(static_cast<qsizetype>(std::min<std::uint64_t>(chunkSize, size - offset)), '\0');
        stream.seekg(static_cast<std::streamoff>(offset)).read(chunk.data(), chunk.size());
        const QByteArray before = chunk;
        for (const Path& top : forgotten.tops()) {
            chunk.replace(top.c_str(), QByteArray(std::ssize(top.native()), '/'));
        }
        if (chunk != before) {
            stream.seekp(static_cast<std::streamoff>(offset)).write(chunk.constData(), chunk.size()).flush();
        }
        if (!stream) {
            throw FileError(file, errno);
        }
    }
}

void eraseOrOverwrite(const Path& file, const ForgottenPaths& forgotten, const std::function<void()>& erase)
{
    try {
        erase();
    } catch (const DamagedDatabase&) {
        for (const Path& part : catalog::filesOfDatabase(file)) {
            overwritePaths(part, forgotten);
        }
    }
}

void eraseInAutomaticBackup(const Path& file, const ForgottenPaths& forgotten)
{
    Database backup(file, Database::Mode::ReadOnly);
    if (!catalog::verifiedHash(backup)) { // A new hash would hide the damage.
        throw DamagedDatabase(file.parent_path());
    }
    catalog::writeBackupFile(file, [&](const Path& draft) {
        catalog::copyDatabase(backup, draft);
        eraseInCopy(draft, forgotten);
    });
}

void eraseInReplacedLibrary(const Path& folder, const ForgottenPaths& forgotten)
{
    if (std::error_code ignored; !exists(folder / catalog::catalogName, ignored)) {
        throw DamagedDatabase(folder); // Its log may be left.
    }
    const std::vector<ContentId> contents = eraseInCopy(folder / catalog::catalogName, forgotten);
    if (std::error_code ignored; !contents.empty() && exists(folder / catalog::thumbnailsName, ignored)) {
        try {
            ThumbnailFile(folder / catalog::thumbnailsName, Database::Mode::Existing).remove(contents);
        } catch (const DamagedDatabase&) { // It holds no paths, and the catalog beside it is not the damaged one.
        }
    }
}

void eraseInBackups(const Path& library, const ForgottenPaths& forgotten, const Job& job)
{
    const FileDescriptor lock = backupFolder::lock(library);
    catalog::DraftFolder::removeAbandoned(library);
    catalog::DraftFolder::removeAbandoned(library / catalog::backupsName);
    for (const Path& file : catalog::upgradeBackups(library)) {
        eraseOrOverwrite(file, forgotten, [&] { eraseInCopy(file, forgotten); });
    }
    for (const Path& file : backupFolder::automaticBackups(library)) {
        eraseOrOverwrite(file, forgotten, [&] { eraseInAutomaticBackup(file, forgotten); });
    }
    for (const Path& folder : backupFolder::replacedLibraries(library)) {
        job.throwIfCancelled();
        eraseOrOverwrite(folder / catalog::catalogName, forgotten, [&] { eraseInReplacedLibrary(folder, forgotten); });
    }
}

/// Qt's file dialogs remember the folders that they have shown, in settings that all Qt programs share.
void eraseInDialogHistory(const ForgottenPaths& forgotten)
{
    QSettings settings(QSettings::UserScope, QStringLiteral("QtProject"));
    settings.beginGroup(QStringLiteral("FileDialog"));
    const auto isForgotten = [&](const QString& url) { return forgotten(toPath(QUrl(url).toLocalFile())); };
    if (QStringList history = settings.value("history").toStringList(); history.removeIf(isForgotten) > 0) {
        settings.setValue("history", history);
    }
    if (isForgotten(settings.value("lastVisited").toString())) {
        settings.remove("lastVisited");
    }
}

void erase(Storage& storage, const Job& job)
{
    const Storage::Connection database = storage.write();
    if (const ForgottenPaths forgotten(*database); !forgotten.tops().empty()) {
        job.report(QObject::tr("Erasing the folder's paths"), 0, 0);
        // The catalog comes first, or an automatic backup could copy the paths again.
        storage.change([&](Database& changed) { eraseInEntries(changed, forgotten); });
        eraseInBackups(storage.folder(), forgotten, job);
        eraseInDialogHistory(forgotten);
        storage.change([](Database& changed) { catalog::setForgottenPaths(changed, std::array{Path()}); });
    }
    if (std::ranges::count(catalog::forgottenPaths(*database), Path()) > 0) {
        const std::stop_callback interrupt(job.stop, [&] { database->interrupt(); });
        catalog::purgeDeletedBytes(*database);
    }
    catalog::setForgottenPaths(*database, {});
}

/// Writing the catalog anew takes as much room again, for its log.
bool hasRoomToErase(const Path& library)
{
    std::error_code ignored;
    return space(library, ignored).available > file_size(library / catalog::catalogName, ignored);
}

} // namespace

void eraseForgottenPaths(Storage& storage, const WriterLock& /*lock*/, const Job& job)
{
    try {
        erase(storage, job);
    } catch (const Error& error) {
        throw Error(QObject::tr("The folder has left the library, but its paths are not all erased yet. The next scan "
                                "will try again. %1")
                        .arg(messageOf(error)));
    }
}

void resumeErasing(Storage& storage, const WriterLock& /*lock*/, const Job& job)
{
    if (catalog::forgottenPaths(*storage.read()).empty() || !hasRoomToErase(storage.folder())) {
        return;
    }
    try {
        erase(storage, job);
    } catch (const Error&) { // The user has been told, and it is no reason not to index.
    }
}

} // namespace tinct
