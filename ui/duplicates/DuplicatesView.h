#pragma once

#include "core/base/ProgressMeter.h"
#include "ui/duplicates/ReviewSession.h"
#include "ui/widgets/LibraryView.h"

class QLabel;
class QMenu;

namespace tinct {

class ComparisonView;
class DifferenceTable;
class EmptyState;
class ReviewList;
class RuleMenu;

/// The review of duplicates and similar shots: the groups on the left, and the current file beside its group's keeper.
class DuplicatesView : public LibraryView {
    Q_OBJECT

public:
    explicit DuplicatesView(LibrarySession& session, QWidget* parent = nullptr);

    [[nodiscard]] ReviewSession& review() { return m_review; }

protected:
    void refresh() override;

private:
    QAction* addCommand(const QString& text, const QKeySequence& key, std::function<void()> triggered);
    [[nodiscard]] QWidget* makeTopBar();
    [[nodiscard]] QWidget* makeGroupBar();
    [[nodiscard]] QWidget* makeMoreButton();
    void addZoomCommands(QMenu& menu);
    [[nodiscard]] std::optional<ReviewModel::Row> currentRow();
    void showCurrent();
    void showState();
    void showProgress();
    void showEmptyState();
    void askToTrash();

    ReviewSession m_review;
    ReviewList* m_list;
    ComparisonView* m_comparison;
    DifferenceTable* m_differences;
    RuleMenu* m_rules;
    EmptyState* m_empty;
    QLabel* m_summary;
    QLabel* m_progress;
    ProgressMeter m_meter;
    QAction* m_stop = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_markSmaller = nullptr;
    QAction* m_trash = nullptr;
    QAction* m_keep = nullptr;
    QAction* m_dismissGroup = nullptr;
    QAction* m_dismissPhoto = nullptr;
};

} // namespace tinct
