#include "ui/shell/Workspace.h"

#include "ui/browse/PhotosView.h"
#include "ui/categories/AddToCategoryMenu.h"
#include "ui/categories/CategoriesView.h"
#include "ui/duplicates/DuplicatesView.h"
#include "ui/inspect/DetailsPanel.h"
#include "ui/match/MatchView.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/palette/PaletteView.h"
#include "ui/search/SearchView.h"
#include "ui/shell/Appearance.h"
#include "ui/shell/FileActions.h"
#include "ui/shell/Sidebar.h"
#include "ui/skipped/SkippedView.h"
#include "ui/viewer/Viewer.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QMenu>
#include <QStackedWidget>

namespace tinct {

Workspace::Workspace(LibrarySession& session, const Commands& commands, QWidget* parent)
    : QSplitter(parent)
    , m_session(session)
    , m_commands(commands)
    , m_sidebar(new Sidebar(session))
    , m_pages(new QStackedWidget)
    , m_photos(new PhotosView(session, commands.addFolder))
    , m_search(new SearchView(session, commands.openPicture, commands.paste))
    , m_palette(new PaletteView(session))
    , m_viewer(new Viewer(session))
    , m_match(new MatchView(session))
    , m_welcome(new EmptyState)
{
    makePages();
    makePhotoActions();
    for (PhotoGrid* one : m_pages->findChildren<PhotoGrid*>()) {
        adopt(one);
    }
    setObjectName("panels");
    setChildrenCollapsible(false);
    addWidget(m_sidebar);
    addWidget(m_pages);
    addWidget(m_details);
    setStretchFactor(1, 1);
    setSizes({210, 770, 300});
    connectViews();
    arrange();
}

/// In the order of View, and then those that open over one.
void Workspace::makePages()
{
    for (QWidget* page : std::initializer_list<QWidget*>{m_photos, m_search, new DuplicatesView(m_session),
                                                         new CategoriesView(m_session), m_palette,
                                                         new SkippedView(m_session), m_viewer, m_match, m_welcome}) {
        m_pages->addWidget(page);
    }
}

void Workspace::makePhotoActions()
{
    QAction* view = makeAction(this, Glyph::Fit, tr("View"), Qt::Key_V,
                               [this] { openPage(m_openPage == m_viewer ? nullptr : m_viewer); });
    QAction* findSimilar = makeAction(this, Glyph::Search, tr("Find similar"), Qt::Key_F, [this] {
        m_search->controller().searchForPhotos(selection());
        setView(View::Search);
    });
    m_explain = makeAction(this, Glyph::Compare, tr("Why it matched"), Qt::Key_M,
                           [this] { openPage(m_openPage == m_match ? nullptr : m_match); });
    m_explain->setIconText(tr("Why"));
    m_fileActions = new FileActions(m_session, [this] { return selection(); }, this);
    QAction* categorize = makeAddToCategoryMenu(m_session, [this] { return selection(); }, this)->menuAction();
    m_photoActions = QList{view, findSimilar, m_explain, categorize} + m_fileActions->actions();
    m_details = new DetailsPanel(m_session, findSimilar, m_explain);
    m_viewer->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_viewer, &QWidget::customContextMenuRequested, this,
            [this](QPoint place) { QMenu::exec(m_photoActions.mid(1), m_viewer->mapToGlobal(place)); });
}

void Workspace::adopt(PhotoGrid* grid)
{
    m_grids.append(grid);
    auto* separator = new QAction(grid);
    separator->setSeparator(true);
    grid->addAction(separator);
    for (QAction* action : std::as_const(m_photoActions)) {
        if (action != m_explain || grid == &m_search->grid()) {
            grid->addAction(action);
        }
    }
    connect(grid, &PhotoGrid::activated, this, [this] { openPage(m_viewer); });
    connect(grid, &PhotoGrid::zoomRequested, this, &Workspace::zoomRequested);
    connect(grid, &PhotoGrid::selectionEdited, this, &Workspace::followSelectionSoon);
    connect(grid->selectionModel(), &QItemSelectionModel::currentChanged, this, &Workspace::followSelectionSoon);
    connect(&grid->photos(), &PhotoListModel::dataChanged, this, &Workspace::followSelectionSoon);
}

void Workspace::connectViews()
{
    const auto useColor = [this](QRgb color) {
        m_search->useColor(color);
        setView(View::Search);
    };
    connect(m_details, &DetailsPanel::colorPicked, this, useColor);
    connect(m_palette, &PaletteView::colorPicked, this, useColor);
    for (PhotoPage* page : std::initializer_list<PhotoPage*>{m_viewer, m_match}) {
        connect(page, &PhotoPage::colorPicked, this, useColor);
        connect(page, &PhotoPage::closeRequested, this, [this] { openPage(nullptr); });
        connect(page, &PhotoPage::stepRequested, this, [this](int direction) {
            if (PhotoGrid* shown = grid(); shown && shown->photos().hasIndex(shown->leadingRow() + direction, 0)) {
                shown->selectRow(shown->leadingRow() + direction);
            }
        });
    }
    connect(m_sidebar, &Sidebar::folderChosen, this,
            [this] { setView(m_view == View::Skipped ? View::Photos : m_view); });
    connect(m_sidebar, &Sidebar::savedSearchChosen, this, [this](const QString& name) {
        m_search->controller().openSaved(name);
        setView(View::Search);
    });
    connect(m_commands.showSidebar, &QAction::toggled, this, &Workspace::arrange);
    connect(m_commands.showDetails, &QAction::toggled, this, &Workspace::arrange);
    connect(&m_session, &LibrarySession::changed, this, [this] {
        if (m_openPage != m_match) {
            m_subject.reset(); // The palette may be another.
        }
        arrange();
    });
}

void Workspace::setView(View view)
{
    m_view = view;
    openPage(nullptr);
    emit viewChanged(view);
}

void Workspace::setCellWidth(int width)
{
    for (PhotoGrid* one : std::as_const(m_grids)) {
        one->setCellWidth(width);
    }
}

void Workspace::setCaptionsShown(bool shown)
{
    for (PhotoGrid* one : std::as_const(m_grids)) {
        one->setCaptionsShown(shown);
    }
}

void Workspace::exportList()
{
    const PhotoGrid* shown = grid();
    if (!shown || shown->photos().rowCount() == 0) {
        m_session.messages().inform(tr("There is nothing to export here. Show some photos or results first."));
        return;
    }
    const bool isSelectionMeant = shown->selectedCount() > 1;
    if (shown != &m_search->grid()) {
        m_fileActions->exportPhotos(isSelectionMeant ? shown->selectedFiles() : shown->photos().files(),
                                    m_photos->title());
        return;
    }
    std::vector<SearchResult> chosen;
    for (const int row : shown->selectedRows()) {
        chosen.push_back(m_search->results()[row]);
    }
    m_fileActions->exportResults(isSelectionMeant ? chosen : m_search->results(),
                                 titleOf(m_search->controller().query()));
}

PhotoGrid* Workspace::grid() const
{
    const QWidget* page = m_pages->widget(static_cast<int>(m_view));
    const auto found = std::ranges::find_if(
        m_grids, [page](const PhotoGrid* one) { return page->isAncestorOf(one) && one->isVisibleTo(page); });
    return found == m_grids.end() ? nullptr : *found;
}

std::vector<FileId> Workspace::selection() const
{
    return grid() ? grid()->selectedFiles() : std::vector<FileId>();
}

void Workspace::openPage(PhotoPage* page)
{
    m_openPage = page;
    m_subject.reset();
    arrange();
    QWidget* focused = page || !grid() ? m_pages->currentWidget() : grid();
    focused->setFocus();
}

void Workspace::arrange()
{
    const LibraryOverview& overview = m_session.overview();
    const bool isBroken = !overview.failure.isEmpty();
    const bool isWelcoming =
        isBroken || (overview.isLoaded && overview.status.folders.empty() && m_view == View::Photos);
    if (isBroken) {
        m_welcome->setContent(Glyph::Warning, tr("The library cannot be opened"), overview.failure);
    } else if (isWelcoming) {
        m_welcome->setContent(
            applicationIcon(), tr("Find any photo by its look"),
            tr("Add a folder of photos, or drop one here. Then search by a picture, by colors or by a sketch.\n\n"
               "Everything stays on this computer, and no photo is ever altered."),
            {m_commands.addFolder});
    }
    m_pages->setCurrentWidget(isWelcoming  ? m_welcome
                              : m_openPage ? m_openPage
                                           : m_pages->widget(static_cast<int>(m_view)));
    for (QWidget* page :
         m_pages->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) { // Only the one on show needs room.
        const auto policy = page == m_pages->currentWidget() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        page->setSizePolicy(policy, policy);
    }
    const bool hasDetails = (m_view == View::Photos || m_view == View::Search || m_openPage) && m_openPage != m_match;
    m_sidebar->setVisible(m_commands.showSidebar->isChecked() && !isWelcoming && !m_openPage);
    m_details->setVisible(m_commands.showDetails->isChecked() && !isWelcoming && hasDetails);
    followSelectionSoon();
}

void Workspace::followSelectionSoon()
{
    if (!std::exchange(m_isFollowDue, true)) {
        QMetaObject::invokeMethod(this, &Workspace::followSelection, Qt::QueuedConnection);
    }
}

QString Workspace::title(const Photo* selected) const
{
    if (m_openPage && selected) {
        return (m_openPage == m_match ? tr("Why %1 matched") : QStringLiteral("%1")).arg(fileNameText(selected->path));
    }
    if (m_view == View::Search && !m_search->results().empty()) {
        return titleOf(m_search->controller().query());
    }
    return m_view == View::Photos && m_photos->grid().photos().rowCount() > 0 ? m_photos->title() : QString();
}

void Workspace::followSelection()
{
    m_isFollowDue = false;
    const PhotoGrid* shown = grid();
    const int row = shown ? shown->leadingRow() : -1;
    const std::optional<Match> match = shown == &m_search->grid() ? m_search->matchAt(row) : std::nullopt;
    for (QAction* action : std::as_const(m_photoActions)) {
        action->setEnabled(action == m_explain ? match.has_value() : row >= 0);
    }
    emit gridShown(shown && shown->isVisibleTo(this));
    emit selectedCountChanged(shown ? shown->selectedCount() : 0);
    const std::optional<Photo> photo = shown ? shown->photos().photo(row) : std::nullopt;
    emit titleChanged(title(photo ? &*photo : nullptr));
    if (m_openPage && (row < 0 || (m_openPage == m_match && !match))) {
        openPage(nullptr);
    } else if (row < 0) {
        m_subject.reset();
        m_details->clear();
    } else if (photo) {
        if (m_openPage) {
            m_openPage->setPlace(row, shown->photos().rowCount());
        }
        const Subject subject(photo->id, photo->content, photo->online, match ? match->example.pixels.cacheKey() : 0,
                              match ? match->result.score : 0);
        if (std::exchange(m_subject, subject) == subject) {
            return;
        }
        if (m_openPage == m_match) {
            m_match->setMatch(*match);
            return;
        }
        m_details->setPhoto(*photo, match ? &*match : nullptr);
        if (m_openPage == m_viewer) {
            m_viewer->setPhoto(*photo);
        }
    }
}

} // namespace tinct
