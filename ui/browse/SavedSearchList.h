#pragma once

#include "ui/models/JobRunner.h"

#include <QWidget>

class QListWidget;

namespace tinct {

class LibrarySession;

/// The saved searches under their heading. It is hidden while there are none.
class SavedSearchList : public QWidget {
    Q_OBJECT

public:
    explicit SavedSearchList(LibrarySession& session, QWidget* parent = nullptr);

signals:
    void chosen(const QString& name);

private:
    void refresh();

    LibrarySession& m_session;
    QListWidget* m_list;
    QStringList m_names;
    JobRunner m_jobs;
};

} // namespace tinct
