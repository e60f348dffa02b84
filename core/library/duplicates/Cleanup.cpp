#include "core/library/duplicates/Cleanup.h"

#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/base/Trash.h"
#include "core/catalog/FileRecords.h"
#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/catalog/TrashedFiles.h"
#include "core/library/WriterLock.h"
#include "core/search/CloseLook.h"

#include <QScopeGuard>

#include <map>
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
        , m_number(catalog::nextTrashBatch(*library.storage().write()))
    {
        for (const Removal& removal : removals) {
            m_keepers.insert(removal.keeper.path.native());
        }
    }

    void remove(const Removal& removal)
    {
        checkFiles(removal);
        checkBytes(removal);
        const Path& path = removal.photo.path;
        const catalog::TrashedFile file{moveToTrash(path), recordedPlace(path), path};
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
    void checkFiles(const Removal& removal)
    {
        const Path& path = removal.photo.path;
        if (m_keepers.contains(path.native())) {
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
        for (const Path& link : linksTo(removal.photo.content)) {
            if (isSymbolicLink(link) && resolved(link) == resolved(path)) {
                throw Error(QObject::tr("A link leads to it: %1").arg(toText(link)));
            }
        }
    }

    /// The symbolic links among a content's files. It may have thousands, so they are looked at once.
    const std::vector<Path>& linksTo(ContentId content)
    {
        if (!m_links.contains(content)) {
            std::vector<Path> links;
            for (const Photo& photo : m_library.photosOf(content)) {
                if (photo.online && isSymbolicLink(photo.path)) {
                    links.push_back(photo.path);
                }
            }
            m_links.emplace(content, std::move(links));
        }
        return m_links[content];
    }

    void checkBytes(const Removal& removal)
    {
        const bool isCopy = removal.relation == Relation::Copy;
        std::array<PictureFile, 2> files;
        parallelFor(files.size(), [&](std::size_t i) {
            const Path& path = (i == 0 ? removal.keeper : removal.photo).path;
            files[i] = isCopy ? m_library.readFile(path, closeLookOptions(), {m_job.stop})
                              : PictureFile{.hash = hashOf(mapFile(path).view())};
        });
        const auto& [kept, removed] = files;
        if (kept.hash != removal.keeper.hash) {
            throw Error(
                QObject::tr("The one to keep has changed since it was indexed: %1").arg(toText(removal.keeper.path)));
        }
        if (removed.hash != removal.photo.hash) {
            throw Error(QObject::tr("It has changed since it was indexed."));
        }
        if (isCopy && differInDetail(removed.picture.pixels, kept.picture.pixels)) {
            m_edits.push_back(removal.photo.content);
            throw Error(
                QObject::tr("Seen in detail, it differs from the one to keep, so it is now listed as an edit."));
        }
    }

    Library& m_library;
    const Job& m_job;
    std::int64_t m_number;
    std::set<std::string_view> m_keepers;
    std::map<ContentId, std::vector<Path>> m_links;
    std::vector<FileId> m_removed;
    std::vector<ContentId> m_edits;
};

/// The files that the next undo is about.
struct Undo {
    std::vector<catalog::TrashedFile> withinReach; ///< Of the latest batch that has any.
    std::vector<catalog::TrashedFile> away;        ///< Of that batch and the later ones.
};

Undo nextUndo(Library& library)
{
    // A file that is put back into a folder which is gone would make the next scan take all its photos for deleted.
    std::vector<FolderStatus> absent = library.folders();
    std::erase_if(absent, [](const FolderStatus& folder) {
        std::error_code ignored;
        return fs::is_directory(folder.path, ignored) && (folder.online || !fs::is_empty(folder.path, ignored));
    });
    std::map<Path, bool> reached;
    const auto isAway = [&](const catalog::TrashedFile& file) {
        const auto [trash, isNew] = reached.try_emplace(trashHolding(file.trashed));
        trash->second = isNew ? canReachTrash(trash->first) : trash->second;
        const auto holdsIt = [&](const FolderStatus& folder) { return isWithin(file.place, folder.path); };
        return std::ranges::any_of(absent, holdsIt) || (!trash->second && !isInTrash(file.trashed, file.original));
    };

    Undo undo;
    const Storage::Connection database = library.storage().read();
    for (const std::int64_t batch : catalog::trashBatches(*database)) {
        for (catalog::TrashedFile& file : catalog::trashedIn(*database, batch)) {
            (isAway(file) ? undo.away : undo.withinReach).push_back(std::move(file));
        }
        if (!undo.withinReach.empty()) {
            break;
        }
    }
    return undo;
}

} // namespace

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
    if (catalog::trashBatches(*library.storage().read()).empty()) {
        return report;
    }
    const WriterLock lock(library.folder(), job);
    const Undo undo = nextUndo(library);
    for (const catalog::TrashedFile& file : undo.away) {
        report.left.push_back(
            {file.place, QObject::tr("Its folder is offline. Connect its disk or locate it, and undo again.")});
    }
    for (const catalog::TrashedFile& file : undo.withinReach) {
        try {
            if (isInTrash(file.trashed, file.original)) {
                restoreFromTrash(file.trashed, file.place);
                report.moved.push_back(file.place);
            } else {
                report.left.push_back({file.place, QObject::tr("It is no longer in the trash.")});
            }
        } catch (const Error& error) {
            report.left.push_back({file.place, messageOf(error)});
            continue; // It stays on record for another try.
        }
        catalog::removeTrashed(*library.storage().write(), file.trashed);
    }
    return report;
}

std::size_t countUndoable(Library& library)
{
    const Undo undo = nextUndo(library);
    return (undo.withinReach.empty() ? undo.away : undo.withinReach).size();
}

} // namespace tinct
