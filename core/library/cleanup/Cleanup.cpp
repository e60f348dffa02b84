#include "core/library/cleanup/Cleanup.h"

#include "core/base/Trash.h"
#include "core/catalog/Choices.h"
#include "core/catalog/FileRecords.h"
#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/catalog/TrashedFiles.h"
#include "core/library/WriterLock.h"
#include "core/library/cleanup/LastCheck.h"
#include "core/library/cleanup/Policy.h"

#include <algorithm>

namespace tinct {
namespace {

/// A photo's sidecars, and its own file.
std::vector<Path> filesOf(const Removal& removal)
{
    std::vector<Path> files;
    for (const std::string& sidecar : removal.sidecars) {
        files.push_back(removal.photo.path.parent_path() / sidecar);
    }
    files.push_back(removal.photo.path);
    return files;
}

class Batch {
public:
    Batch(Library& library, std::span<const Removal> removals, const Job& job)
        : m_library(library)
        , m_job(job)
        , m_check(library, removals, job)
    {
        // Links come first, because a file may go once those that lead to it have.
        std::ranges::transform(removals, std::back_inserter(m_order), [](const Removal& removal) { return &removal; });
        std::ranges::stable_partition(m_order,
                                      [](const Removal* removal) { return isSymbolicLink(removal->photo.path); });
    }

    CleanupReport run()
    {
        record();
        for (std::size_t done = 0; const Removal* removal : m_order) {
            try {
                m_job.report(QObject::tr("Moving to the trash"), done++, m_order.size());
                remove(*removal);
            } catch (const Error& error) {
                m_report.left.push_back({removal->photo.path, messageOf(error)});
            } catch (const Cancelled&) {
                break;
            }
        }
        finish();
        return std::move(m_report);
    }

private:
    struct Move {
        Path trashed;
        QString problem; ///< Why there is no place for it in any trash.
        bool isMade = false;
    };

    /// All moves go on record in one transaction, which is on the disk before the first is made.
    void record()
    {
        TrashNames names;
        for (const Removal* removal : m_order) {
            m_job.throwIfCancelled();
            for (const Path& file : filesOf(*removal)) {
                try {
                    m_moves[file].trashed = names.choose(file);
                } catch (const Error& error) {
                    m_moves[file].problem = messageOf(error);
                }
            }
        }
        const Storage::Connection database = m_library.storage().write();
        Transaction transaction(*database);
        const std::int64_t batch = catalog::nextTrashBatch(*database);
        for (const auto& [file, move] : m_moves) {
            if (move.problem.isEmpty()) {
                catalog::addTrashed(*database, batch, {move.trashed, recordedPlace(file), file});
            }
        }
        transaction.commit();
    }

    void remove(const Removal& first)
    {
        if (m_moves.at(first.photo.path).isMade) {
            return; // It went with its partner.
        }
        const std::vector<const Removal*> together = m_check.withPartners(first);
        for (const Removal* removal : together) {
            try {
                m_check.check(*removal);
            } catch (const NotACopy&) {
                m_edits.push_back(removal->photo.content);
                throw;
            }
        }
        std::vector<Path> moved;
        try {
            for (const Removal* removal : together) {
                move(*removal, moved);
            }
        } catch (const Error&) {
            putBack(moved);
            throw;
        }
        m_removed.insert(m_removed.end(), together.begin(), together.end());
        for (Path& file : moved) {
            m_report.trashes.insert(trashHolding(m_moves.at(file).trashed));
            m_report.moved.push_back(std::move(file));
        }
    }

    void move(const Removal& removal, std::vector<Path>& moved)
    {
        if (const QString& problem = m_moves.at(removal.photo.path).problem; !problem.isEmpty()) {
            throw Error(problem);
        }
        if (removal.photo.hash
            != removal.keeper.hash) { // First, so that no interruption can cost a category its photo.
            catalog::inheritCategories(*m_library.storage().write(), removal.photo.hash, removal.keeper.hash);
        }
        for (const Path& file : filesOf(removal)) {
            if (Move& move = m_moves.at(file); !move.isMade) { // Partners may share a sidecar.
                moveToTrash(file, move.trashed);
                move.isMade = true;
                moved.push_back(file);
            }
        }
        if (!LastCheck::isKeeperThere(removal)) {
            throw Error(explanation(Hold::SameFile));
        }
    }

    void putBack(std::span<const Path> files)
    {
        for (const Path& file : files) {
            try {
                restoreFromTrash(m_moves.at(file).trashed, file);
                m_moves.at(file).isMade = false;
            } catch (const Error& error) {
                m_report.left.push_back(
                    {file, QObject::tr("It is in the trash, and undo puts it back. %1").arg(messageOf(error))});
            }
        }
    }

    void finish()
    {
        m_library.storage().change([this](Database& database) {
            for (const auto& [file, move] : m_moves) {
                if (!move.isMade) {
                    catalog::removeTrashed(database, move.trashed);
                }
            }
            for (const Removal* removal : m_removed) {
                catalog::removeFile(database, removal->photo.id);
                catalog::removeChoices(database, removal->photo);
            }
            for (const ContentId content : m_edits) {
                catalog::demoteCopy(database, content);
            }
        });
    }

    Library& m_library;
    const Job& m_job;
    LastCheck m_check;
    std::vector<const Removal*> m_order;
    std::map<Path, Move> m_moves;
    std::vector<const Removal*> m_removed;
    std::vector<ContentId> m_edits;
    CleanupReport m_report;
};

} // namespace

CleanupReport trashDuplicates(Library& library, std::span<const Removal> removals, const Job& job)
{
    if (removals.empty()) {
        return {};
    }
    const WriterLock lock(library.folder(), job);
    return Batch(library, removals, job).run();
}

} // namespace tinct
