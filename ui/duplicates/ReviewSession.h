#pragma once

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
    [[nodiscard]] Progress progress() const { return m_scans.progress(); }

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

    void load();
    void decide(std::function<DecisionId(Library&)> decision);
    void moveFiles(std::function<CleanupReport(const Job&)> work);
    void reportMovedFiles();

    LibrarySession& m_session;
    ReviewModel m_model;
    bool m_showsSimilarShots = false;
    bool m_isStopped = false;
    bool m_isLoaded = false;
    std::size_t m_undoableFiles = 0;
    std::vector<Step> m_history;
    std::future<CleanupReport> m_cleanup;
    bool m_isTrashing = false; ///< Else the cleanup is putting files back.
    JobRunner m_scans;
    JobRunner m_loads;
    JobRunner m_decisions;
};

/// "1 file", "1,200 files".
[[nodiscard]] QString fileCountText(std::int64_t count);

} // namespace tinct
