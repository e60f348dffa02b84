#pragma once

#include "core/base/Ids.h"

#include <QSplitter>

#include <optional>

class QStackedWidget;

namespace tinct {

class DetailsPanel;
class EmptyState;
class FileActions;
class LibrarySession;
class MatchView;
class PaletteView;
class PhotoGrid;
class PhotoPage;
class PhotosView;
class SearchView;
class Sidebar;
class Viewer;
struct Photo;

/// The views between the sidebar and the details panel. It keeps the details, the viewer, the match view and the
/// commands for photos on whatever is selected in the current view.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    enum class View { Photos, Search, Duplicates, Categories, Palette, Skipped };

    struct Commands {
        QAction* addFolder;
        QAction* openPicture;
        QAction* paste;
        QAction* showSidebar;
        QAction* showDetails;
    };

    Workspace(LibrarySession& session, const Commands& commands, QWidget* parent = nullptr);

    [[nodiscard]] PhotosView& photos() const { return *m_photos; }
    [[nodiscard]] SearchView& search() const { return *m_search; }

    /// Also closes the viewer or the match view.
    void setView(View view);

    void setCellWidth(int width);
    void setCaptionsShown(bool shown);

    /// The selected photos if there are several, and else all in the current grid.
    void exportList();

signals:
    void viewChanged(tinct::Workspace::View view);
    void selectedCountChanged(std::size_t count);
    void gridShown(bool isShown);
    void zoomRequested(int steps);

    /// What is on show, for the window's title.
    void titleChanged(const QString& title);

private:
    /// Tells whether the panels already show what is selected.
    using Subject = std::tuple<FileId, ContentId, bool, qint64, float>;

    void makePages();
    void makePhotoActions();
    void adopt(PhotoGrid* grid);
    void connectViews();
    [[nodiscard]] PhotoGrid* grid() const;
    [[nodiscard]] std::vector<FileId> selection() const;
    void openPage(PhotoPage* page);
    void arrange();
    void followSelection();
    void followSelectionSoon();
    [[nodiscard]] QString title(const Photo* selected) const;

    LibrarySession& m_session;
    Commands m_commands;
    Sidebar* m_sidebar;
    QStackedWidget* m_pages;
    PhotosView* m_photos;
    SearchView* m_search;
    PaletteView* m_palette;
    Viewer* m_viewer;
    MatchView* m_match;
    EmptyState* m_welcome;
    DetailsPanel* m_details = nullptr;
    FileActions* m_fileActions = nullptr;
    QList<QAction*> m_photoActions;
    QAction* m_explain = nullptr;
    QList<PhotoGrid*> m_grids;

    View m_view = View::Photos;
    PhotoPage* m_openPage = nullptr;
    std::optional<Subject> m_subject;
    bool m_isFollowDue = false;
};

} // namespace tinct
