#include "ui/browse/FolderPanel.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/Desktop.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace tinct {
namespace {

using Kind = FolderTreeModel::Kind;

/// An icon, the name, and at the right the number of photos or what is special about the folder.
class FolderDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const FolderTreeModel::Node& node = static_cast<const FolderTreeModel*>(index.model())->node(index);
        const bool isExcluded = node.kind == Kind::Excluded;
        const QString note = isExcluded   ? FolderPanel::tr("excluded")
                           : !node.online ? FolderPanel::tr("offline")
                                          : QStringLiteral("%L1").arg(node.photos);
        const Glyph glyph = node.kind == Kind::Everything ? Glyph::Grid
                          : isExcluded || !node.online    ? Glyph::Offline
                                                          : Glyph::Folder;

        option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        QRect rest = option.rect.adjusted(6, 0, -metrics::gap, 0);
        icon(glyph, role::muted).paint(painter, {rest.left(), rest.top(), metrics::iconSide, rest.height()});
        painter->save();
        painter->setFont(fontFor(TextStyle::Small));
        painter->setPen(option.palette.color(node.online ? role::muted : role::warning));
        painter->drawText(rest, Qt::AlignRight | Qt::AlignVCenter, note);
        rest.adjust(metrics::iconSide + 6, 0, -painter->fontMetrics().horizontalAdvance(note) - 6, 0);
        painter->setFont(option.font);
        painter->setPen(option.palette.color(isExcluded || !node.online ? role::muted : role::text));
        painter->drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, rest.width()));
        painter->restore();
    }
};

} // namespace

FolderPanel::FolderPanel(LibrarySession& session, QWidget* parent)
    : QTreeView(parent)
    , m_session(session)
    , m_model(new FolderTreeModel(this))
    , m_jobs(session.messages())
{
    makeActions();
    setAccessibleName(tr("Folders"));
    setModel(m_model);
    setItemDelegate(new FolderDelegate(this));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setFrameShape(NoFrame);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    viewport()->setBackgroundRole(role::chrome);

    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_expanded.insert(m_model->node(index).path); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_expanded.erase(m_model->node(index).path); });
    connect(this, &QTreeView::clicked, this, &FolderPanel::folderChosen);
    connect(&session, &LibrarySession::changed, this, &FolderPanel::refresh);
    connect(&session, &LibrarySession::filterChanged, this, &FolderPanel::followFilter);
}

void FolderPanel::locate(const Path& folder)
{
    askForFolder(this, tr("Where is “%1” now?").arg(fileNameText(folder)), [this, folder](const Path& to) {
        m_session.indexer().perform(
            [&library = m_session.library(), folder, to](const Job& job) { library.relocate(folder, to, job); });
    });
}

void FolderPanel::makeActions()
{
    // These interrupt indexing, which would otherwise keep them waiting.
    const auto perform = [this](void (Library::*change)(const Path&, const Job&), const Path& folder) {
        m_session.indexer().perform(
            [&library = m_session.library(), change, folder](const Job& job) { (library.*change)(folder, job); });
    };
    m_reveal = makeAction(this, Glyph::Open, tr("Open in the file manager"), {},
                          [this] { openOnDesktop(chosen().path, m_session.messages()); });
    m_locate = makeAction(this, Glyph::Search, tr("Locate…"), {}, [this] { locate(chosen().path); });
    m_include = makeAction(this, Glyph::Add, tr("Include again"), {},
                           [this, perform] { perform(&Library::include, chosen().path); });
    m_exclude = makeAction(this, Glyph::Offline, tr("Exclude from the library"), {}, [this, perform] {
        askToConfirm(this, tr("Exclude “%1”?").arg(fileNameText(chosen().path)),
                     tr("Its photos leave the library until you include it again. No file is touched."), tr("Exclude"),
                     [perform, folder = chosen().path] { perform(&Library::exclude, folder); });
    });
    m_remove = makeAction(this, Glyph::Close, tr("Remove from the library"), {}, [this, perform] {
        askToConfirm(this, tr("Remove “%1” from the library?").arg(fileNameText(chosen().path)),
                     tr("Tinct forgets its photos and their thumbnails. No file is touched."), tr("Remove"),
                     [perform, folder = chosen().path] { perform(&Library::forget, folder); });
    });
    updateActions();
}

void FolderPanel::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    updateActions();
    if (!m_isFollowing && !selected.empty()) {
        PhotoFilter filter = m_session.filter();
        filter.folder = chosen().path;
        m_session.setFilter(filter);
    }
}

void FolderPanel::refresh()
{
    const LibraryOverview& overview = m_session.overview();
    if (overview.status.folders.size() <= 3) { // More would fill the panel.
        for (const FolderStatus& folder : overview.status.folders) {
            if (m_seen.insert(folder.path).second) {
                m_expanded.insert(folder.path);
            }
        }
    }
    m_jobs.runNext([shared = m_session.sharedOverview()](const Job&) { return FolderTreeModel::treeOf(*shared); },
                   [this](FolderTreeModel::Tree tree) {
                       m_model->setTree(std::move(tree));
                       viewport()->update();
                       for (const Path& path : std::set(m_expanded)) {
                           expand(m_model->indexOf(path));
                       }
                       if (PhotoFilter filter = m_session.filter(); !m_model->indexOf(filter.folder).isValid()) {
                           filter.folder.clear(); // It has left the library.
                           m_session.setFilter(filter);
                       }
                       followFilter();
                   });
}

void FolderPanel::followFilter()
{
    const QScopedValueRollback following(m_isFollowing, true);
    const QModelIndex index = m_model->indexOf(m_session.filter().folder);
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    setAutoScroll(true);
    updateActions();
}

void FolderPanel::updateActions()
{
    const FolderTreeModel::Node node = chosen();
    m_reveal->setVisible(node.kind != Kind::Everything && node.online);
    m_locate->setVisible(node.kind == Kind::Folder);
    m_include->setVisible(node.kind == Kind::Excluded);
    m_exclude->setVisible(node.kind == Kind::Subfolder);
    m_remove->setVisible(node.kind == Kind::Folder);
}

FolderTreeModel::Node FolderPanel::chosen() const
{
    const QModelIndexList selected = selectionModel() ? selectedIndexes() : QModelIndexList();
    return selected.empty() ? FolderTreeModel::Node() : m_model->node(selected.front());
}

} // namespace tinct
