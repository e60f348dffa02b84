#include "ui/duplicates/ReviewSession.h"

#include "core/base/Error.h"
#include "core/library/cleanup/Choices.h"
#include "core/library/cleanup/Policy.h"
#include "core/library/cleanup/SmallerCopies.h"
#include "core/library/cleanup/Undo.h"
#include "core/library/duplicates/Distinctions.h"
#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/duplicates/Duplicates.h"
#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"

#include <QLocale>

#include <algorithm>
#include <malloc.h>

namespace tinct {
namespace {

struct Loaded {
    std::shared_ptr<Review> review;
    std::vector<CleanupRule> rules;
    std::size_t undoableFiles = 0;
};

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

QString newsOfTrashing(const CleanupReport& report)
{
    QStringList places;
    for (const Path& trash : report.trashes) {
        places << toText(trash);
    }
    return ReviewSession::tr("Moved %1 to the trash, in %2.")
        .arg(fileCountText(std::ssize(report.moved)), QLocale().createSeparatedList(places));
}

QString newsOf(const SmallerCopiesReport& report)
{
    const QString marked = ReviewSession::tr("Smaller copies marked: %L1.").arg(report.marks.size());
    return report.doubts.empty()
             ? marked
             : ReviewSession::tr("%1 Left unmarked, since they may hold something of their own: %L2.")
                   .arg(marked)
                   .arg(report.doubts.size());
}

} // namespace

QString fileCountText(std::int64_t count)
{
    return count == 1 ? ReviewSession::tr("1 file") : ReviewSession::tr("%L1 files").arg(count);
}

ReviewSession::ReviewSession(LibrarySession& session)
    : m_session(session)
    , m_scans(session.messages())
    , m_checks(session.messages())
    , m_loads(session.messages())
    , m_decisions(session.messages())
{
    connect(&m_scans, &JobRunner::busyChanged, this, &ReviewSession::changed);
    connect(&m_checks, &JobRunner::busyChanged, this, &ReviewSession::changed);
    connect(&m_decisions, &JobRunner::busyChanged, this, [this](bool isBusy) {
        if (isBusy) { // A list that is being read would lack the decision.
            m_isLoadDue |= m_loads.isBusy();
            m_loads.cancel();
        } else if (std::exchange(m_isLoadDue, false)) {
            load();
        }
    });
    connect(&m_model, &ReviewModel::choicesChanged, this, &ReviewSession::save);
    connect(&session, &LibrarySession::polled, this, &ReviewSession::reportMovedFiles);
}

void ReviewSession::refresh()
{
    load();
    if (!m_isStopped) {
        m_scans.runNext([&library = m_session.library(),
                         scan = m_showsSimilarShots ? scanForSimilarShots
                                                    : scanForDuplicates](const Job& job) { return scan(library, job); },
                        [this](const DuplicateScanReport& report) {
                            if (report.comparisons > 0 || report.findings > 0) {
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

ReviewKind ReviewSession::kind() const
{
    return m_showsSimilarShots ? ReviewKind::SimilarShots : ReviewKind::Duplicates;
}

std::function<Review(const Job&)> ReviewSession::reviewer() const
{
    return
        [&library = m_session.library(), similar = m_showsSimilarShots, filter = m_session.filter()](const Job& job) {
            return Review(similar ? similarShotGroups(library, job) : duplicateGroups(library, job),
                          filter == PhotoFilter() ? std::nullopt
                                                  : std::optional(library.list(filter, PhotoOrder::OldestFirst)));
        };
}

void ReviewSession::load()
{
    if (m_decisions.isBusy()) { // It would bring back what was just dismissed or unmarked.
        m_isLoadDue = true;
        return;
    }
    m_loads.runNext(
        [&library = m_session.library(), review = reviewer()](const Job& job) {
            return Loaded{freedInBackground(review(job)), cleanupRules(library), countUndoable(library)};
        },
        [this](Loaded loaded) {
            m_isLoaded = true;
            m_areMarksPending = false;
            m_rules = std::move(loaded.rules);
            m_undoableFiles = loaded.undoableFiles;
            m_model.setReview(std::move(loaded.review));
            runUnattended([] { ::malloc_trim(0); }); // Else the old list stays with the threads that read it.
            emit changed();
        });
}

void ReviewSession::save(std::vector<FileChoice> choices)
{
    m_decisions.enqueue([&library = m_session.library(), review = kind(),
                         choices = std::move(choices)](const Job&) { saveChoices(library, review, choices); },
                        [] {});
}

/// For a change to more groups than the GUI thread should visit. The list follows when it has been saved.
void ReviewSession::changeMarks(std::function<void(const Job&)> change)
{
    m_areMarksPending = m_isLoadDue = true;
    m_decisions.enqueue(std::move(change), [] {});
    emit changed();
}

void ReviewSession::resetMarks(bool marksIdentical)
{
    m_checks.cancel();
    changeMarks([&library = m_session.library(), review = reviewer(), kind = kind(), marksIdentical](const Job& job) {
        std::vector<FileChoice> all;
        for (Review listed = review(job); PhotoGroup & group : listed.groups) {
            std::ranges::move(changeChoices(group, [=](PhotoGroup& each) { tinct::resetMarks(each, marksIdentical); }),
                              std::back_inserter(all));
        }
        saveChoices(library, kind, all);
    });
}

void ReviewSession::markSmallerCopies()
{
    Library& library = m_session.library();
    m_checks.run(
        [&library, review = reviewer()](const Job& job) {
            std::vector<PhotoGroup> groups = review(job).groups;
            return tinct::markSmallerCopies(library, groups, job);
        },
        [this, &library](SmallerCopiesReport report) {
            m_session.messages().inform(newsOf(report));
            changeMarks([&library, marks = std::move(report.marks)](const Job&) {
                saveChoices(library, ReviewKind::Duplicates, marks);
            });
        });
}

void ReviewSession::setRule(const CleanupRule& rule, bool holds)
{
    changeMarks([&library = m_session.library(), rule, holds](const Job&) {
        if (holds) {
            addCleanupRule(library, rule);
        } else {
            removeCleanupRules(library, rule.folder, rule.kind);
        }
    });
}

void ReviewSession::setShowsSimilarShots(bool shows)
{
    m_showsSimilarShots = shows;
    m_isLoaded = false;
    m_loads.cancel();
    m_scans.cancel();
    m_model.setReview(std::make_shared<Review>());
    refresh();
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
        if (!report.moved.empty() && m_isTrashing) {
            m_history.emplace_back();
            m_session.messages().inform(newsOfTrashing(report));
        } else if (!report.moved.empty()) {
            m_session.messages().inform(tr("Put %1 back.").arg(fileCountText(std::ssize(report.moved))));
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
    m_isLoadDue = true;
    const Step made = m_history.emplace_back(std::make_shared<std::optional<DecisionId>>());
    m_decisions.enqueue([&library = m_session.library(), decision, made](const Job&) { *made = decision(library); },
                        [] {});
}

void ReviewSession::forgetDismissals()
{
    std::erase_if(m_history, [](const Step& step) { return step != nullptr; });
    changeMarks([&library = m_session.library()](const Job&) { forgetDistinctions(library, std::nullopt); });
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
        changeMarks([&library, decision](const Job&) {
            if (*decision) { // Else it failed to be saved.
                forgetDistinctions(library, *decision);
            }
        });
    } else {
        m_isTrashing = false;
        moveFiles([&library](const Job& job) { return undoTrashing(library, job); });
    }
}

} // namespace tinct
