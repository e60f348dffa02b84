#include "core/library/safekeeping/Restore.h"

#include "core/base/Files.h"
#include "core/catalog/BackupFile.h"
#include "core/catalog/Contents.h"
#include "core/catalog/Folders.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"
#include "core/catalog/Storage.h"
#include "core/catalog/UserTables.h"
#include "core/color/ColorDescription.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/WriterLock.h"
#include "core/library/safekeeping/BackupFolder.h"
#include "core/library/safekeeping/BackupSource.h"

#include <algorithm>

namespace tinct {
namespace {

/// Whether the catalog can be opened. One that belongs to another program is an Error, since it must stay in place.
bool isUsable(Storage& present)
{
    try {
        return present.exists() && present.read() != nullptr;
    } catch (const catalog::ForeignDatabase&) {
        throw;
    } catch (const Error&) {
        return false;
    }
}

bool isSound(Storage& present, const Job& job)
{
    try {
        catalog::checkIntegrity(*present.read(), job);
        return true;
    } catch (const DamagedDatabase&) {
        return false;
    }
}

/// Makes a catalog of the present one's photos and the backup's entries.
void mergeEntries(BackupSource& source, Storage& present, const Path& target, const Job& job)
{
    const Path entries = target.parent_path() / "entries.db";
    source.extractCatalog(entries, job);
    catalog::copyAsCatalog(*present.read(), target, job);
    Database merged(target);
    catalog::prepareSchema(merged);
    {
        // Exclusions and rules must apply to a folder where it is today.
        Database restored(entries);
        for (const auto& [former, current] : catalog::formerPlaces(merged)) {
            if (std::ranges::count(catalog::folders(restored), former) > 0
                && std::ranges::count(catalog::folders(merged), former) == 0) {
                catalog::movePaths(restored, former, current);
            }
        }
    }
    catalog::importUserTables(merged, entries);
}

/// Whether a thumbnail has a content's colors in each cell of the layout, give or take what shrinking and JPEG do.
bool showsContent(ByteView thumbnail, Database& database, ContentId content)
{
    constexpr int tolerance = 3;
    try {
        const auto stored =
            ColorDescription::fromBytes(catalog::colorsOf(database, content), Palette::builtIn().size());
        const ColorLayout shown = colorLayout(samplePixels(decodeThumbnail(thumbnail)));
        return std::ranges::equal(shown, stored.layout, [](const auto& row, const auto& storedRow) {
            return std::ranges::equal(row, storedRow, [](int a, int b) { return std::abs(a - b) <= tolerance; });
        });
    } catch (const Error&) {
        return false;
    }
}

/// Finds the thumbnails for a restored catalog, in the backup or else in the library that is being replaced. There the
/// same id may stand for another photo, so each needs proof.
class ThumbnailFinder {
public:
    ThumbnailFinder(Database& restored, const Path& backup, Storage& present, const Job& job)
        : m_restored(restored)
        , m_present(isUsable(present) ? &present : nullptr)
        , m_job(job)
    {
        if (!backup.empty()) {
            m_inBackup.emplace(backup, Database::Mode::ReadOnly);
        }
        const Path presentFile = present.folder() / catalog::thumbnailsName;
        if (std::error_code ignored; is_regular_file(presentFile, ignored)) {
            m_inPresent.emplace(presentFile, Database::Mode::Existing);
        }
    }

    Bytes find(const catalog::Checksums& wanted)
    {
        Bytes bytes = m_inBackup ? m_inBackup->recover(wanted.content, wanted.thumbnail, m_job) : Bytes();
        if (!bytes.empty() || !m_inPresent) {
            return bytes;
        }
        if (const std::optional<catalog::Checksums> known = inPresentCatalog(wanted.content)) {
            return m_inPresent->recover(known->content, wanted.thumbnail ? wanted.thumbnail : known->thumbnail, m_job);
        }
        bytes = m_inPresent->recover(wanted.content, wanted.thumbnail, m_job);
        // For a lost catalog's copy from before there were checksums, there are only the colors to go by.
        const bool isProven =
            wanted.thumbnail || (m_present == nullptr && showsContent(bytes, m_restored, wanted.content));
        return isProven ? bytes : Bytes();
    }

private:
    /// The content that has the same hash.
    std::optional<catalog::Checksums> inPresentCatalog(ContentId content)
    {
        if (m_present == nullptr) {
            return std::nullopt;
        }
        const ContentHash hash = catalog::contentsBetween(m_restored, content, content).front().second;
        try {
            const Storage::Connection database = m_present->read();
            return catalog::checksumsOf(*database, catalog::contentWithHash(*database, hash).value_or(ContentId()));
        } catch (const DamagedDatabase&) {
            return std::nullopt;
        }
    }

    Database& m_restored;
    Storage* m_present;
    const Job& m_job;
    std::optional<ThumbnailFile> m_inBackup;
    std::optional<ThumbnailFile> m_inPresent;
};

/// Writes both databases of the restored library into `draft`, and closes them.
RestoreReport prepare(BackupSource& source, const Path& library, const Path& draft, const Job& job)
{
    Storage present(library);
    const Path target = draft / catalog::catalogName;
    if (isUsable(present) && !source.isWholeLibrary() && isSound(present, job)) {
        mergeEntries(source, present, target, job);
    } else {
        source.extractCatalog(target, job);
    }

    Database restored(target);
    catalog::prepareSchema(restored);
    ThumbnailFinder finder(restored, source.thumbnails(), present, job);
    const std::vector<ContentId> missing =
        ThumbnailFile(draft / catalog::thumbnailsName, Database::Mode::Create)
            .fill(catalog::allChecksums(restored), std::bind_front(&ThumbnailFinder::find, &finder), job);
    Transaction transaction(restored);
    catalog::markDamaged(restored, missing);
    transaction.commit();
    return {catalog::countPhotos(restored).all, std::ssize(missing)};
}

/// Files are renamed and never written to, so whoever has them open is not disturbed. Returns where the old ones went.
Path swapIn(const Path& draft, const Path& library)
{
    for (const char* name : {catalog::catalogName, catalog::thumbnailsName}) {
        catalog::syncToDisk(draft / name);
    }
    catalog::checkpointLibrary(library);
    const FileDescriptor backupsLock = backupFolder::lock(library);
    const FileDescriptor turn = catalog::waitForTurnToOpen(library);
    Path kept;
    if (std::error_code ignored;
        exists(library / catalog::catalogName, ignored) || exists(library / catalog::thumbnailsName, ignored)) {
        kept = backupFolder::nextReplacedLibrary(library);
        createPrivateFolder(kept);
        catalog::syncToDisk(kept.parent_path());
        catalog::moveDatabase(library / catalog::catalogName, kept / catalog::catalogName);
        catalog::moveDatabase(library / catalog::thumbnailsName, kept / catalog::thumbnailsName);
    }
    // The catalog leaves first and arrives last, so that no crash pairs it with the wrong thumbnails.
    catalog::moveDatabase(draft / catalog::thumbnailsName, library / catalog::thumbnailsName);
    catalog::moveDatabase(draft / catalog::catalogName, library / catalog::catalogName);
    return kept;
}

} // namespace

RestoreReport restoreLibrary(const Path& libraryFolder, const Path& backup, const Job& job)
{
    catalog::checkLibraryFolder(libraryFolder);
    const Path library = resolved(libraryFolder);
    std::optional<BackupSource> source(std::in_place, backup, job);

    createPrivateFolder(library);
    const WriterLock lock(library, job);
    const catalog::DraftFolder draft(library);
    RestoreReport report;
    try {
        report = prepare(*source, library, draft.path(), job);
    } catch (const catalog::ForeignDatabase&) {
        throw;
    } catch (const Error& error) {
        throw Error(QObject::tr("Cannot restore %1 into %2, which needs as much free space as the library takes. "
                                "Nothing was changed. %3")
                        .arg(toText(backup), toText(library), messageOf(error)));
    }
    source.reset();
    job.throwIfCancelled();
    report.replacedLibrary = swapIn(draft.path(), library);
    return report;
}

} // namespace tinct
