#include "core/library/cleanup/Undo.h"

#include "core/base/Trash.h"
#include "core/catalog/Storage.h"
#include "core/catalog/TrashedFiles.h"
#include "core/library/WriterLock.h"

#include <algorithm>

namespace tinct {
namespace {

namespace fs = std::filesystem;

/// The files that the next undo is about.
struct Undo {
    std::vector<catalog::TrashedFile> withinReach; ///< Of the latest batch that has any.
    std::vector<catalog::TrashedFile> away;        ///< Of that batch and the later ones, as are the next.
    std::vector<catalog::TrashedFile> inPlace;
    std::vector<catalog::TrashedFile>
        blocked; ///< Another file has taken its name, or that of one that it belongs with.
};

/// A move is recorded before it is made, and struck off after it is undone. So if either is interrupted, files are on
/// record that are where they belong.
bool isInPlace(const catalog::TrashedFile& file)
{
    return isNameTaken(file.place) && !isInTrash(file.trashed, file.original);
}

/// A sidecar that went back without its photo would lie beside the stranger that has the photo's name.
std::set<Path> blockedAmong(std::span<const catalog::TrashedFile> files)
{
    std::set<Path> blocked;
    for (const catalog::TrashedFile& file : files) {
        if (isNameTaken(file.place)) {
            blocked.insert(file.place);
        }
    }
    std::map<Path, std::vector<std::string>> namesByFolder;
    for (const catalog::TrashedFile& file : blocked.empty() ? files.first(0) : files) {
        namesByFolder[file.place.parent_path()].push_back(file.place.filename());
    }
    for (const auto& [folder, names] : namesByFolder) {
        for (const auto& [photo, companions] : findCompanions(names)) {
            for (const std::string& sidecar : companions.sidecars) {
                if (blocked.contains(folder / photo)) {
                    blocked.insert(folder / sidecar);
                }
            }
        }
    }
    return blocked;
}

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
            (isAway(file) ? undo.away : isInPlace(file) ? undo.inPlace : undo.withinReach).push_back(std::move(file));
        }
        const std::set<Path> blocked = blockedAmong(undo.withinReach);
        for (catalog::TrashedFile& file : std::exchange(undo.withinReach, {})) {
            (blocked.contains(file.place) ? undo.blocked : undo.withinReach).push_back(std::move(file));
        }
        if (!undo.withinReach.empty()) {
            break;
        }
    }
    return undo;
}

} // namespace

CleanupReport undoTrashing(Library& library, const Job& job)
{
    CleanupReport report;
    if (catalog::trashBatches(*library.storage().read()).empty()) {
        return report;
    }
    const WriterLock lock(library.folder(), job);
    Undo undo = nextUndo(library);
    for (const catalog::TrashedFile& file : undo.away) {
        report.left.push_back(
            {file.place, QObject::tr("Its folder is offline. Connect its disk or locate it, and undo again.")});
    }
    for (const catalog::TrashedFile& file : undo.blocked) {
        report.left.push_back(
            {file.place, isNameTaken(file.place)
                             ? QObject::tr("Another file has its name now. Rename that one, and try again.")
                             : QObject::tr("It waits for its photo, whose name another file has now.")});
    }
    std::vector<catalog::TrashedFile> settled = std::move(undo.inPlace);
    for (std::size_t done = 0; const catalog::TrashedFile& file : undo.withinReach) {
        try {
            job.report(QObject::tr("Putting files back"), done++, undo.withinReach.size());
            if (isInTrash(file.trashed, file.original)) {
                restoreFromTrash(file.trashed, file.place);
                report.moved.push_back(file.place);
            } else {
                report.left.push_back({file.place, QObject::tr("It is no longer in the trash.")});
            }
            settled.push_back(file);
        } catch (const Error& error) {
            report.left.push_back({file.place, messageOf(error)}); // It stays on record for another try.
        } catch (const Cancelled&) {
            break;
        }
    }
    const Storage::Connection database = library.storage().write();
    Transaction transaction(*database);
    for (const catalog::TrashedFile& file : settled) {
        removeStrayNote(file.trashed, file.original);
        catalog::removeTrashed(*database, file.trashed);
    }
    transaction.commit();
    return report;
}

std::size_t countUndoable(Library& library)
{
    const Undo undo = nextUndo(library);
    return undo.withinReach.empty() ? undo.away.size() + undo.blocked.size() : undo.withinReach.size();
}

} // namespace tinct
