#pragma once

#include "core/base/Path.h"
#include "ui/models/JobRunner.h"
#include "ui/widgets/LibraryView.h"

class QLabel;
class QTreeView;

namespace tinct {

class EmptyState;

/// The files that could not be read, or only in part, each with its reason, and the videos of each folder.
class SkippedView : public LibraryView {
    Q_OBJECT

public:
    explicit SkippedView(LibrarySession& session, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    class Model;

    void retry(std::vector<Path> files);
    void updateActions();

    Model* m_model;
    QTreeView* m_table;
    QLabel* m_summary;
    EmptyState* m_emptyState;
    QAction* m_retry;
    QAction* m_retryAll;
    QAction* m_reveal;
    JobRunner m_jobs;
};

} // namespace tinct
