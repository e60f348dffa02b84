#pragma once

#include "ui/models/FolderTreeModel.h"
#include "ui/models/JobRunner.h"

#include <QTreeView>

#include <set>

namespace tinct {

class LibrarySession;

/// The folder tree. Choosing a folder narrows every view to it, and its context menu manages the library's folders.
class FolderPanel : public QTreeView {
    Q_OBJECT

public:
    explicit FolderPanel(LibrarySession& session, QWidget* parent = nullptr);

    /// Asks where one of the library's folders is now.
    void locate(const Path& folder);

signals:
    /// By the user.
    void folderChosen();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void makeActions();
    void refresh();
    void followFilter();
    void updateActions();
    [[nodiscard]] FolderTreeModel::Node chosen() const;

    LibrarySession& m_session;
    FolderTreeModel* m_model;
    std::set<Path> m_expanded;
    std::set<Path> m_seen; ///< A folder is opened when it first appears.
    bool m_isFollowing = false;
    QAction* m_reveal = nullptr;
    QAction* m_locate = nullptr;
    QAction* m_exclude = nullptr;
    QAction* m_include = nullptr;
    QAction* m_remove = nullptr;
    JobRunner m_jobs;
};

} // namespace tinct
