#pragma once

#include "core/base/Path.h"
#include "ui/models/JobRunner.h"

#include <QWidget>

class QMenu;
class QMimeData;
class QSettings;
class QSlider;

namespace tinct {

class Appearance;
class LibrarySession;
class TopBar;
class Workspace;

/// Tinct's window: the bars around the workspace, the menu, and the ways in for folders and pictures.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    /// The layout is restored from `settings`, and saved there when the window is closed.
    MainWindow(LibrarySession& session, QSettings& settings, Appearance& appearance);

    /// Adds the folders to the library, and searches for the pictures.
    void open(std::vector<Path> paths);

    [[nodiscard]] Workspace& workspace() const { return *m_workspace; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QAction* makeSwitch(const char* key, QAction* action);
    void makeTabs();
    [[nodiscard]] QWidget* makeZoom(QMenu& menu);
    void restoreLayout();
    void take(const QMimeData* offered);

    LibrarySession& m_session;
    QSettings& m_settings;
    QList<QAction*> m_switches; ///< Remembered under their object names.
    Workspace* m_workspace = nullptr;
    TopBar* m_topBar = nullptr;
    QSlider* m_zoom = nullptr;
    QWidget* m_dropHint = nullptr;
    JobRunner m_jobs;
};

} // namespace tinct
