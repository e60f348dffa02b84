#include "ui/shell/MainWindow.h"

#include "core/base/Installation.h"
#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/browse/PhotosView.h"
#include "ui/models/DroppedData.h"
#include "ui/models/LibrarySession.h"
#include "ui/search/SearchView.h"
#include "ui/shell/Appearance.h"
#include "ui/shell/BackupActions.h"
#include "ui/shell/MessageBar.h"
#include "ui/shell/StatusBar.h"
#include "ui/shell/TopBar.h"
#include "ui/shell/Workspace.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"
#include "ui/widgets/controls/SegmentedControl.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>
#include <QSettings>
#include <QSlider>
#include <QToolButton>

namespace tinct {
namespace {

using View = Workspace::View;

/// Says what a drop will do.
class DropHint : public QWidget {
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        paintCard(painter, rect() - (QMargins() + metrics::gap), faded(palette().color(role::canvas), 0.88F),
                  palette().color(role::accent), 12);
        painter.setFont(fontFor(TextStyle::Title));
        painter.drawText(rect(), Qt::AlignCenter,
                         MainWindow::tr("Drop a picture to search for it, or a folder to add it"));
    }
};

void showAbout(QWidget* parent, const Path& library)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, MainWindow::tr("About Tinct"), {}, QMessageBox::Close, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(applicationIcon().pixmap(88));
    box->setTextFormat(Qt::PlainText);
    box->setText(
        MainWindow::tr(
            "Tinct %1\nSearch your photos by example.\n\nLibrary: %2\n\nColor names are fitted to the data of Yu, "
            "Zhang, van de Weijer, Khan, Cheng and Parraga (2018).")
            .arg(version(), toText(library)));
    box->open();
}

} // namespace

MainWindow::MainWindow(LibrarySession& session, QSettings& settings, Appearance& appearance)
    : m_session(session)
    , m_settings(settings)
    , m_jobs(session.messages())
{
    const auto openOne = [this](const Path& path) { open({path}); };
    const Workspace::Commands commands{
        makeAction(this, Glyph::AddFolder, tr("Add folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                   [this, openOne] { askForFolder(this, tr("Add a folder of photos"), openOne); }),
        makeAction(this, Glyph::Photo, tr("Open a picture…"), QKeySequence::Open,
                   [this, openOne] { askForFile(this, tr("Search for a picture"), openOne); }),
        makeAction(this, Glyph::None, tr("Paste a picture"), QKeySequence::Paste,
                   [this] { take(QGuiApplication::clipboard()->mimeData()); }),
        makeSwitch("sidebar", makeAction(this, Glyph::LeftPanel, tr("Folders"), Qt::Key_F9, {})),
        makeSwitch("details", makeAction(this, Glyph::RightPanel, tr("Details"), Qt::Key_I, {}))};
    m_workspace = new Workspace(session, commands);
    QAction* showSkipped = makeAction(this, Glyph::Warning, tr("Skipped files"), Qt::CTRL | Qt::Key_K,
                                      [this] { m_workspace->setView(View::Skipped); });
    QAction* showNames = makeSwitch("names", makeAction(this, Glyph::None, tr("File names"), Qt::Key_N, {}));
    connect(showNames, &QAction::toggled, m_workspace, &Workspace::setCaptionsShown);

    auto* menu = new QMenu(this);
    menu->addActions({commands.addFolder,
                      makeAction(this, Glyph::Refresh, tr("Check the folders now"), Qt::Key_F5,
                                 [&session] { session.indexer().rescan(); }),
                      showSkipped});
    menu->addSeparator();
    menu->addActions({commands.openPicture, commands.paste,
                      makeAction(this, Glyph::Export, tr("Export a contact sheet or table…"), Qt::CTRL | Qt::Key_E,
                                 [this] { m_workspace->exportList(); })});
    menu->addSeparator();
    menu->addActions({commands.showSidebar, commands.showDetails, showNames});
    auto* status = new StatusBar(session, showSkipped, makeZoom(*menu));
    menu->addAction(makeAction(this, Glyph::Fit, tr("Full screen"), Qt::Key_F11,
                               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); }));
    menu->addMenu(appearance.makeMenu(menu));
    menu->addSeparator();
    menu->addActions((new BackupActions(session, this))->actions());
    menu->addSeparator();
    menu->addActions({makeAction(this, Glyph::Info, tr("About Tinct"), {},
                                 [this] { showAbout(this, m_session.library().folder()); }),
                      makeAction(this, Glyph::None, tr("Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); })});

    m_topBar = new TopBar(session, {commands.addFolder, commands.showSidebar, commands.showDetails, menu});
    makeTabs();
    setLayout(column({m_topBar, Grow{m_workspace}, new MessageBar(session.messages()), status}, 0));
    m_dropHint = new DropHint(this);
    m_dropHint->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_dropHint->hide();
    connect(m_workspace, &Workspace::selectedCountChanged, status, &StatusBar::setSelectedCount);

    connect(m_workspace, &Workspace::titleChanged, this, [this](const QString& title) {
        setWindowTitle(title.isEmpty() ? QStringLiteral("Tinct") : tr("%1 — Tinct").arg(title));
    });
    setWindowTitle(QStringLiteral("Tinct"));
    setAcceptDrops(true);
    restoreLayout();
    m_workspace->setView(View::Photos);
}

QAction* MainWindow::makeSwitch(const char* key, QAction* action)
{
    action->setObjectName(key);
    action->setCheckable(true);
    action->setChecked(true);
    action->setIconVisibleInMenu(false);
    m_switches.append(action);
    return action;
}

void MainWindow::makeTabs()
{
    SegmentedControl& tabs = m_topBar->tabs();
    for (int key = Qt::Key_1; const QString& title : {tr("Photos"), tr("Search"), tr("Duplicates"), tr("Categories"),
                                                      tr("Palette")}) { // As in View.
        QAction* tab = tabs.addChoice(title);
        tab->setShortcut(Qt::CTRL | Qt::Key(key++));
        tab->setToolTip(QStringLiteral("%1 (%2)").arg(title, tab->shortcut().toString(QKeySequence::NativeText)));
    }
    connect(&tabs, &SegmentedControl::chosen, this, [this](int index) { m_workspace->setView(View{index}); });
    connect(m_workspace, &Workspace::viewChanged, &tabs,
            [&tabs](View view) { tabs.setCurrent(static_cast<int>(view)); });
}

QWidget* MainWindow::makeZoom(QMenu& menu)
{
    m_zoom = makeSlider(tr("Thumbnail size"), PhotoGrid::smallestCell, PhotoGrid::largestCell, PhotoGrid::usualCell);
    m_zoom->setFixedWidth(110);
    const auto zoom = [this](int steps) { m_zoom->setValue(qRound(m_zoom->value() * std::pow(1.2, steps))); };
    QAction* larger =
        makeAction(this, Glyph::More, tr("Larger thumbnails"), Qt::CTRL | Qt::Key_Plus, [zoom] { zoom(1); });
    larger->setShortcuts({larger->shortcut(), Qt::CTRL | Qt::Key_Equal});
    menu.addActions({larger, makeAction(this, Glyph::Less, tr("Smaller thumbnails"), Qt::CTRL | Qt::Key_Minus,
                                        [zoom] { zoom(-1); })});
    connect(m_zoom, &QSlider::valueChanged, m_workspace, &Workspace::setCellWidth);
    connect(m_workspace, &Workspace::zoomRequested, this, zoom);
    connect(m_workspace, &Workspace::gridShown, m_zoom, &QWidget::setVisible);
    return m_zoom;
}

void MainWindow::restoreLayout()
{
    resize(1280, 800);
    restoreGeometry(m_settings.value("geometry").toByteArray());
    for (QSplitter* splitter : findChildren<QSplitter*>(QRegularExpression(QStringLiteral(".")))) {
        splitter->restoreState(m_settings.value(splitter->objectName()).toByteArray());
    }
    for (QAction* action : std::as_const(m_switches)) {
        action->setChecked(m_settings.value(action->objectName(), true).toBool());
    }
    m_zoom->setValue(m_settings.value("thumbnailSize", PhotoGrid::usualCell).toInt());
    m_workspace->photos().setOrder(PhotoOrder{m_settings.value("order").toInt()});
}

void MainWindow::closeEvent(QCloseEvent*)
{
    m_settings.setValue("geometry", saveGeometry());
    for (const QSplitter* splitter : findChildren<QSplitter*>(QRegularExpression(QStringLiteral(".")))) {
        m_settings.setValue(splitter->objectName(), splitter->saveState());
    }
    for (const QAction* action : std::as_const(m_switches)) {
        m_settings.setValue(action->objectName(), action->isChecked());
    }
    m_settings.setValue("thumbnailSize", m_zoom->value());
    m_settings.setValue("order", static_cast<int>(m_workspace->photos().order()));
}

void MainWindow::open(std::vector<Path> paths)
{
    m_jobs.enqueue(
        [paths = std::move(paths)](const Job&) {
            std::pair<std::vector<Path>, std::vector<Path>> sorted;
            for (const Path& path : paths) {
                std::error_code ignored; // Reading it as a picture will say what is wrong.
                (std::filesystem::is_directory(path, ignored) ? sorted.first : sorted.second).push_back(path);
            }
            return sorted;
        },
        [this](const std::pair<std::vector<Path>, std::vector<Path>>& sorted) {
            const auto& [folders, pictures] = sorted;
            for (const Path& folder : folders) {
                m_session.indexer().addFolder(folder);
                m_workspace->setView(View::Photos);
            }
            if (!pictures.empty()) {
                m_workspace->search().controller().searchForFiles(pictures);
                m_workspace->setView(View::Search);
            }
        });
}

void MainWindow::take(const QMimeData* offered)
{
    if (offered == nullptr) {
        m_session.messages().inform(tr("There is nothing to paste."));
        return;
    }
    SearchController& search = m_workspace->search().controller();
    DroppedData dropped = takeDropped(*offered);
    if (!dropped.files.empty()) {
        open(std::move(dropped.files));
    } else if (!dropped.picture.isEmpty()) {
        search.searchForData(dropped.picture);
        m_workspace->setView(View::Search);
    } else if (!dropped.pixels.isNull()) {
        search.searchForImage(dropped.pixels);
        m_workspace->setView(View::Search);
    } else {
        m_session.messages().inform(dropped.problem);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (mayBeUsable(*event->mimeData())) {
        event->setDropAction(Qt::CopyAction); // After a move, the other program would delete the file.
        event->accept();
        m_dropHint->setGeometry(m_workspace->geometry());
        m_dropHint->setVisible(!event->source());
    }
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event)
{
    const QWidget* under = childAt(event->position().toPoint());
    if (const auto* tab = qobject_cast<const QToolButton*>(under);
        tab && tab->parent() == &m_topBar->tabs() && !tab->isChecked()) {
        tab->defaultAction()->trigger();
    }
    // A photo that is let go in its own grid was only nudged.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!under || !event->source() || under->parent() != event->source());
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent*)
{
    m_dropHint->hide();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_dropHint->hide();
    take(event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace tinct
