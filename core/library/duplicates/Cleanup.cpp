#include "core/library/duplicates/Cleanup.h"

#include "core/base/Files.h"
#include "core/base/Trash.h"
#include "core/catalog/Decisions.h"
#include "core/catalog/FileRecords.h"
#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/imaging/MovingPictures.h"
#include "core/library/WriterLock.h"
#include "core/search/CloseLook.h"

#include <QScopeGuard>

#include <set>

namespace tinct {
namespace {

namespace fs = std::filesystem;

bool isSymbolicLink(const Path& path)
{
    std::error_code ignored;
    return fs::is_symlink(fs::symlink_status(path, ignored));
}

bool isSameFile(const Path& first, const Path& second)
{
    std::error_code ignored;
    return fs::equivalent(first, second, ignored);
}

/// It opens the file, because a network share may answer a mere look from its cache.
bool canOpen(const Path& path)
{
    try {
        return !mapFile(path).view().empty();
    } catch (const Error&) {
        return false;
    }
}

/// One batch of removals. Each check throws Error with the reason to leave the file.
class Batch {
public:
    Batch(Library& library, std::span<const Removal> removals, const Job& job)
        : m_library(library)
        , m_job(job)
        , m_number(catalog::lastTrashBatch(*library.storage().write()) + 1)
    {
        for (const Removal& removal : removals) {
            m_keepers.insert(removal.keeper.path);
        }
    }

    void remove(const Removal& removal)
    {
        checkFiles(removal);
        checkBytes(removal);
        const Path& path = removal.photo.path;
        const catalog::TrashedFile file{moveToTrash(path), path};
        // Two paths can be one file in ways that nothing reveals beforehand, such as a share that is mounted twice.
        auto putBack = qScopeGuard([&] {
            try {
                restoreFromTrash(file.trashed, path);
            } catch (const Error&) { // It is safe in the trash, where a file manager can restore it.
            }
        });
        if (!canOpen(removal.keeper.path)) {
            throw Error(QObject::tr("It is the same file as the one to keep."));
        }
        catalog::addTrashed(*m_library.storage().write(), m_number, file);
        putBack.dismiss();
        m_removed.push_back(removal.photo.id);
    }

    void commit()
    {
        if (m_removed.empty() && m_edits.empty()) {
            return;
        }
        m_library.storage().change([this](Database& database) {
            for (const FileId file : m_removed) {
                catalog::removeFile(database, file);
            }
            for (const ContentId content : m_edits) {
                catalog::demoteCopy(database, content);
            }
        });
    }

private:
    void checkFiles(const Removal& removal) const
    {
        const Path& path = removal.photo.path;
        if (m_keepers.contains(path)) {
            throw Error(QObject::tr("It is the one to keep."));
        }
        if (!canOpen(removal.keeper.path)) {
            throw Error(QObject::tr("The one to keep is offline or gone: %1").arg(toText(removal.keeper.path)));
        }
        if (isSymbolicLink(path)) {
            return;
        }
        if (isSameFile(path, removal.keeper.path)) {
            throw Error(QObject::tr("It is the same file as the one to keep."));
        }
        for (const Photo& other : m_library.photosOf(removal.photo.content)) {
            if (other.online && isSymbolicLink(other.path) && resolved(other.path) == resolved(path)) {
                throw Error(QObject::tr("A link leads to it: %1").arg(toText(other.path)));
            }
        }
    }

    /// Reads a file, and returns its pixels if they are wanted.
    [[nodiscard]] QImage readUnchanged(const Photo& photo, bool wantsPixels, const QString& complaint) const
    {
        PictureFile file = wantsPixels ? m_library.readFile(photo.path, closeLookOptions(), {m_job.stop})
                                       : PictureFile{.hash = hashOf(mapFile(photo.path).view())};
        if (file.hash != photo.hash) {
            throw Error(complaint);
        }
        return std::move(file.picture.pixels);
    }

    void checkBytes(const Removal& removal)
    {
        const bool isCopy = removal.relation == Relation::Copy;
        const QImage kept = readUnchanged(
            removal.keeper, isCopy,
            QObject::tr("The one to keep has changed since it was indexed: %1").arg(toText(removal.keeper.path)));
        const QImage pixels = readUnchanged(removal.photo, isCopy, QObject::tr("It has changed since it was indexed."));
        if (isCopy && mayHoldMotion(mapFile(removal.photo.path).view())) {
            m_edits.push_back(removal.photo.content);
            throw Error(QObject::tr("It may hold an animation or a video, so it is now listed as an edit."));
        }
        if (isCopy && differInDetail(pixels, kept)) {
            m_edits.push_back(removal.photo.content);
            throw Error(
                QObject::tr("Seen in detail, it differs from the one to keep, so it is now listed as an edit."));
        }
    }

    Library& m_library;
    const Job& m_job;
    std::int64_t m_number;
    std::set<Path> m_keepers;
    std::vector<FileId> m_removed;
    std::vector<ContentId> m_edits;
};

} // namespace

Removal removalOf(const PhotoGroup& group, std::size_t member, std::size_t keeper)
{
    return {group.members[member].photo, group.members[keeper].photo, group.relationOf(member, keeper)};
}

CleanupReport trashDuplicates(Library& library, std::span<const Removal> removals, const Job& job)
{
    CleanupReport report;
    if (removals.empty()) {
        return report;
    }
    const WriterLock lock(library.folder(), job);
    std::vector<const Removal*> order; // Links first: a file may go once those that lead to it have.
    std::vector<const Removal*> files;
    for (const Removal& removal : removals) {
        (isSymbolicLink(removal.photo.path) ? order : files).push_back(&removal);
    }
    order.insert(order.end(), files.begin(), files.end());

    Batch batch(library, removals, job);
    for (std::size_t done = 0; const Removal* removal : order) {
        try {
            job.report(QObject::tr("Moving to the trash"), done++, order.size());
            batch.remove(*removal);
            report.moved.push_back(removal->photo.path);
        } catch (const Error& error) {
            report.left.push_back({removal->photo.path, messageOf(error)});
        } catch (const Cancelled&) {
            break;
        }
    }
    batch.commit();
    return report;
}

CleanupReport undoTrashing(Library& library, const Job& job)
{
    CleanupReport report;
    if (countUndoable(library) == 0) {
        return report;
    }
    const WriterLock lock(library.folder(), job);
    const Storage::Connection database = library.storage().write();
    for (const catalog::TrashedFile& file : catalog::trashedIn(*database, catalog::lastTrashBatch(*database))) {
        try {
            if (isInTrash(file.trashed, file.original)) {
                restoreFromTrash(file.trashed, file.original);
                report.moved.push_back(file.original);
            } else {
                report.left.push_back(
                    {file.original, QObject::tr("It is no longer in the trash, or its disk is away.")});
            }
        } catch (const Error& error) {
            report.left.push_back({file.original, messageOf(error)});
            continue; // It stays on record for another try.
        }
        catalog::removeTrashed(*database, file);
    }
    return report;
}

std::size_t countUndoable(Library& library)
{
    const Storage::Connection database = library.storage().read();
    return catalog::trashedIn(*database, catalog::lastTrashBatch(*database)).size();
}

} // namespace tinct
