#pragma once

#include "core/base/Path.h"
#include "ui/models/JobRunner.h"

class QAction;

namespace tinct {

class LibrarySession;
struct StoredBackup;

/// The menu's commands for backing up the library and restoring it.
class BackupActions : public QObject {
    Q_OBJECT

public:
    /// `window` owns this object, and is the parent of its dialogs.
    BackupActions(LibrarySession& session, QWidget* window);

    [[nodiscard]] const QList<QAction*>& actions() const { return m_actions; }

private:
    void backUp();
    void listBackups();
    void chooseBackup(const std::vector<StoredBackup>& backups);
    void restore(const Path& file);

    LibrarySession& m_session;
    QWidget* m_window;
    QList<QAction*> m_actions;
    JobRunner m_backups;
    JobRunner m_listings;
};

} // namespace tinct
