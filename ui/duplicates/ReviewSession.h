#pragma once

#include "core/library/cleanup/Cleanup.h"
#include "core/search/Families.h"
#include "ui/duplicates/ReviewModel.h"
#include "ui/models/JobRunner.h"

#include <future>

namespace tinct {

class LibrarySession;

/// The work behind the Duplicates view: it keeps the model up to date, and carries out and undoes the user's decisions.
class ReviewSession : public QObject {
    Q_OBJECT

public:
    explicit ReviewSession(LibrarySession& session);

    [[nodiscard]] ReviewModel& model() { return m_model; }

    /// Shows what is known at once, and again when the new photos have been compared.
    void refresh();

    void setShowsSimilarShots(bool shows);
    [[nodiscard]] bool showsSimilarShots() const { return m_showsSimilarShots; }

    void setStopped(bool stopped);
    [[nodiscard]] bool isStopped() const { return m_isStopped; }
    [[nodiscard]] bool isLoaded() const { return m_isLoaded; }
    [[nodiscard]] bool isScanning() const { return m_scans.isBusy(); }
    [[nodiscard]] bool isMovingFiles() const { return m_cleanup.valid(); }
    [[nodiscard]] bool isCheckingCopies() const { return m_checks.isBusy(); }

    /// Whether the marks that are shown may be about to change, so that they must not be acted on.
    [[nodiscard]] bool areMarksPending() const { return m_areMarksPending || isCheckingCopies(); }

    [[nodiscard]] Progress progress() const { return (isCheckingCopies() ? m_checks : m_scans).progress(); }

    /// Unmarks every file that is listed, or else marks just the identical ones as at first.
    void resetMarks(bool marksIdentical);

    /// Checks the smaller copies that are listed, which reads them and their keepers, and marks those that are proven.
    void markSmallerCopies();
    void stopCheckingCopies() { m_checks.cancel(); }

    [[nodiscard]] const std::vector<CleanupRule>& rules() const { return m_rules; }
    void setRule(const CleanupRule& rule, bool holds);

    void trash(std::vector<Removal> removals);

    /// "Not duplicates", of the row's whole group or of its photo alone.
    void dismissGroup(const ReviewModel::Row& row);
    void dismissPhoto(const ReviewModel::Row& row);
    void forgetDismissals();

    /// What undo() would do, or an empty string. Files can be put back even after a restart.
    [[nodiscard]] QString undoText() const;
    void undo();

signals:
    /// Of anything above but the model.
    void changed();

private:
    /// Null for a batch in the trash. Else the job that saves a decision leaves its id here, for the job that undoes
    /// it.
    using Step = std::shared_ptr<std::optional<DecisionId>>;

    [[nodiscard]] ReviewKind kind() const;

    /// A job that lists the groups which are shown now.
    [[nodiscard]] std::function<Review(const Job&)> reviewer() const;

    void load();
    void save(std::vector<FileChoice> choices);
    void changeMarks(std::function<void(const Job&)> change);
    void decide(std::function<DecisionId(Library&)> decision);
    void moveFiles(std::function<CleanupReport(const Job&)> work);
    void reportMovedFiles();

    LibrarySession& m_session;
    ReviewModel m_model;
    bool m_showsSimilarShots = false;
    bool m_isStopped = false;
    bool m_isLoaded = false;
    bool m_isLoadDue = false; ///< Once the user's decisions have been saved.
    bool m_areMarksPending = false;
    std::vector<CleanupRule> m_rules;
    std::size_t m_undoableFiles = 0;
    std::vector<Step> m_history;
    std::future<CleanupReport> m_cleanup;
    bool m_isTrashing = false; ///< Else the cleanup is putting files back.
    JobRunner m_scans;
    JobRunner m_checks;
    JobRunner m_loads;
    JobRunner m_decisions;
};

/// "1 file", "1,200 files".
[[nodiscard]] QString fileCountText(std::int64_t count);

} // namespace tinct
