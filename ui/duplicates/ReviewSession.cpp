#include "ui/duplicates/ReviewSession.h"

#include "core/base/Error.h"
#include "core/library/duplicates/Distinctions.h"
#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/duplicates/Duplicates.h"
#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"

#include <algorithm>
#include <malloc.h>

namespace tinct {
namespace {

Review reviewOf(Library& library, bool similarShots, const PhotoFilter& filter, const Job& job)
{
    return Review(similarShots ? similarShotGroups(library, job) : duplicateGroups(library, job),
                  filter == PhotoFilter() ? std::nullopt
                                          : std::optional(library.list(filter, PhotoOrder::OldestFirst)));
}

std::vector<Photo> photosIn(const PhotoGroup& group)
{
    std::vector<Photo> photos;
    std::ranges::transform(group.members, std::back_inserter(photos), &GroupMember::photo);
    return photos;
}

/// The first few by name. The rest can be seen in the list, where they still are.
QString complaintAbout(std::span<const Problem> left)
{
    constexpr std::size_t mostNamed = 3;
    QStringList lines{ReviewSession::tr("%1 could not be moved.").arg(fileCountText(std::ssize(left)))};
    for (const Problem& problem : left.first(std::min(left.size(), mostNamed))) {
        lines << fileNameText(problem.path) + QStringLiteral(": ") + problem.reason;
    }
    return lines.join(u'\n');
}

} // namespace

QString fileCountText(std::int64_t count)
{
    return count == 1 ? ReviewSession::tr("1 file") : ReviewSession::tr("%L1 files").arg(count);
}

ReviewSession::ReviewSession(LibrarySession& session)
    : m_session(session)
    , m_scans(session.messages())
    , m_loads(session.messages())
    , m_decisions(session.messages())
{
    connect(&m_scans, &JobRunner::busyChanged, this, &ReviewSession::changed);
    connect(&m_decisions, &JobRunner::busyChanged, this,
            [this](bool isBusy) { isBusy ? m_loads.cancel() : m_session.refresh(); });
    connect(&session, &LibrarySession::polled, this, &ReviewSession::reportMovedFiles);
}

void ReviewSession::refresh()
{
    load();
    if (!m_isStopped) {
        m_scans.runNext([&library = m_session.library()](const Job& job) { return scanForDuplicates(library, job); },
                        [this](const DuplicateScanReport& report) {
                            if (report.comparisons > 0) {
                                m_isLoaded = m_model.groupCount() > 0; // It is too early to say that there are none.
                                load();
                            }
                        },
                        [this](const QString& message) {
                            m_session.messages().warn(message);
                            setStopped(true);
                        });
    }
}

void ReviewSession::load()
{
    if (m_decisions.isBusy()) {
        return; // It would bring back what was just dismissed. A refresh follows the last decision.
    }
    m_loads.runNext(
        [&library = m_session.library(), similar = m_showsSimilarShots, filter = m_session.filter()](const Job& job) {
            return std::pair(freedInBackground(reviewOf(library, similar, filter, job)), countUndoable(library));
        },
        [this](std::pair<std::shared_ptr<Review>, std::size_t> loaded) {
            m_isLoaded = true;
            m_undoableFiles = loaded.second;
            m_model.setReview(std::move(loaded.first));
            runUnattended([] { ::malloc_trim(0); }); // Else the old list stays with the threads that read it.
            emit changed();
        });
}

void ReviewSession::setShowsSimilarShots(bool shows)
{
    m_showsSimilarShots = shows;
    m_isLoaded = false;
    m_loads.cancel();
    m_model.setReview(std::make_shared<Review>());
    load();
    emit changed();
}

void ReviewSession::setStopped(bool stopped)
{
    m_isStopped = stopped;
    m_scans.cancel();
    refresh();
    emit changed();
}

void ReviewSession::trash(std::vector<Removal> removals)
{
    m_isTrashing = true;
    moveFiles([&library = m_session.library(), removals = std::move(removals)](const Job& job) {
        return trashDuplicates(library, removals, job);
    });
}

/// On the indexer's thread, because both want the library's lock, and its rescan afterwards finds what was put back.
void ReviewSession::moveFiles(std::function<CleanupReport(const Job&)> work)
{
    const auto task = std::make_shared<std::packaged_task<CleanupReport(const Job&)>>(std::move(work));
    m_cleanup = task->get_future();
    m_session.indexer().perform([task](const Job& job) { (*task)(job); });
    emit changed();
}

void ReviewSession::reportMovedFiles()
{
    if (!m_cleanup.valid() || m_cleanup.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return;
    }
    try {
        const CleanupReport report = m_cleanup.get();
        const QString files = fileCountText(std::ssize(report.moved));
        if (!report.moved.empty() && m_isTrashing) {
            m_history.emplace_back();
            m_session.messages().inform(tr("Moved %1 to the trash.").arg(files));
        } else if (!report.moved.empty()) {
            m_session.messages().inform(tr("Put %1 back.").arg(files));
        }
        if (!report.left.empty()) {
            m_session.messages().warn(complaintAbout(report.left));
        }
    } catch (const std::exception& error) {
        m_session.messages().warn(messageOf(error));
    }
    load();
    emit changed();
}

void ReviewSession::dismissGroup(const ReviewModel::Row& row)
{
    decide([photos = photosIn(*row.group)](Library& library) { return markDistinct(library, photos); });
    m_model.removeGroup(*row.group); // At once, since reading a long list again takes seconds.
    emit changed();
}

void ReviewSession::dismissPhoto(const ReviewModel::Row& row)
{
    std::vector<Photo> others = photosIn(*row.group);
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(*row.member));
    decide([photo = row.photo(), others](Library& library) { return markDistinct(library, photo, others); });
}

void ReviewSession::decide(std::function<DecisionId(Library&)> decision)
{
    const Step made = m_history.emplace_back(std::make_shared<std::optional<DecisionId>>());
    m_decisions.enqueue([&library = m_session.library(), decision, made](const Job&) { *made = decision(library); },
                        [] {});
}

void ReviewSession::forgetDismissals()
{
    std::erase_if(m_history, [](const Step& step) { return step != nullptr; });
    m_decisions.enqueue([&library = m_session.library()](const Job&) { forgetDistinctions(library, std::nullopt); },
                        [] {});
}

QString ReviewSession::undoText() const
{
    if (!m_history.empty() && m_history.back()) {
        return tr("Undo");
    }
    return m_undoableFiles > 0 ? tr("Put back %1").arg(fileCountText(static_cast<std::int64_t>(m_undoableFiles)))
                               : QString();
}

void ReviewSession::undo()
{
    const Step decision = m_history.empty() ? nullptr : m_history.back();
    m_history.resize(std::max<std::size_t>(m_history.size(), 1) - 1);
    Library& library = m_session.library();
    if (decision) {
        m_decisions.enqueue(
            [&library, decision](const Job&) {
                if (*decision) { // Else it failed to be saved.
                    forgetDistinctions(library, *decision);
                }
            },
            [] {});
        emit changed();
    } else {
        m_isTrashing = false;
        moveFiles([&library](const Job& job) { return undoTrashing(library, job); });
    }
}

} // namespace tinct
