#pragma once

#include "core/base/ProgressMeter.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QToolButton;

namespace tinct {

class LibrarySession;

/// What the indexer is doing, with the buttons that pause and stop it, and the way to the skipped files.
class StatusBar : public QWidget {
    Q_OBJECT

public:
    /// `trailing` goes at the right end.
    StatusBar(LibrarySession& session, QAction* showSkipped, QWidget* trailing, QWidget* parent = nullptr);

    void setSelectedCount(std::size_t count);

private:
    void followIndexer();
    void followLibrary();

    LibrarySession& m_session;
    QProgressBar* m_progress;
    QLabel* m_text;
    QToolButton* m_pause;
    QToolButton* m_resume;
    QToolButton* m_stop;
    QLabel* m_selected;
    QToolButton* m_skipped;
    ProgressMeter m_meter;
    int m_workingPolls = 0;
};

} // namespace tinct
