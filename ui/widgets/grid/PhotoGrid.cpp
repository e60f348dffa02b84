#include "ui/widgets/grid/PhotoGrid.h"

#include "ui/models/FileUrls.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/ThumbnailCache.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/grid/Selections.h"

#include <QDrag>
#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

namespace tinct {
namespace {

/// A drag needs its paths at once, so those of a selection up to this size are read ahead.
constexpr std::size_t mostDragged = 5000;

} // namespace

PhotoGrid::PhotoGrid(LibrarySession& session, QWidget* parent)
    : QAbstractItemView(parent)
    , m_session(session)
    , m_photos(new PhotoListModel(session, this))
    , m_emptyState(new EmptyState)
{
    setAccessibleName(tr("Photos"));
    setFrameShape(NoFrame);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setDragDropMode(DragOnly);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Its coming and going would change the cells' size.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    m_emptyState->cover(viewport());
    m_emptyState->setContextMenuPolicy(Qt::PreventContextMenu);
    m_emptyState->show();

    QAbstractItemView::setModel(m_photos);
    setCaptionsShown(true);
    connect(m_photos, &PhotoListModel::modelAboutToBeReset, this, &PhotoGrid::remember);
    connect(m_photos, &PhotoListModel::modelReset, this, &PhotoGrid::restore);
    connect(&session.thumbnails(), &ThumbnailCache::arrived, viewport(), qOverload<>(&QWidget::update));
}

void PhotoGrid::setCellWidth(int width)
{
    m_cellWidth = std::clamp(width, smallestCell, largestCell);
    updateGeometries();
}

void PhotoGrid::setCaptionsShown(bool shown)
{
    m_captionHeight = shown ? QFontMetrics(fontFor(TextStyle::Small)).height() + 4 : 0;
    updateGeometries();
}

QImage PhotoGrid::thumbnail(const Photo& photo) const
{
    const QRect frame = TilePainter::frameIn({{}, m_layout.cellSize()}, photo.info.size, m_captionHeight);
    return m_session.thumbnails().find(photo.content, frame.size() * devicePixelRatio());
}

std::pair<int, int> PhotoGrid::rowsIn(const QRect& rect) const
{
    return {m_layout.nearest({0, verticalOffset() + rect.top()}),
            m_layout.nearest({viewport()->width(), verticalOffset() + rect.bottom()})};
}

std::size_t PhotoGrid::selectedCount() const
{
    return countOf(selectionModel()->selection());
}

std::vector<int> PhotoGrid::selectedRows() const
{
    return rowsOf(selectionModel()->selection());
}

std::vector<FileId> PhotoGrid::selectedFiles() const
{
    const std::vector<int> rows = selectedRows();
    std::vector<FileId> files(rows.size());
    std::ranges::transform(rows, files.begin(), [&all = m_photos->files()](int row) { return all[row]; });
    return files;
}

int PhotoGrid::leadingRow() const
{
    if (selectionModel()->isSelected(currentIndex())) {
        return currentIndex().row();
    }
    return selectionModel()->hasSelection() ? selectionModel()->selection().front().top() : -1;
}

void PhotoGrid::selectRow(int row)
{
    selectionModel()->setCurrentIndex(m_photos->index(row), QItemSelectionModel::ClearAndSelect);
    scrollTo(currentIndex());
}

void PhotoGrid::startOver()
{
    selectionModel()->clear();
    verticalScrollBar()->setValue(0);
}

QRect PhotoGrid::visualRect(const QModelIndex& index) const
{
    return m_layout.cell(index.row()).translated(0, -verticalOffset());
}

QModelIndex PhotoGrid::indexAt(const QPoint& point) const
{
    const QModelIndex index = m_photos->index(m_layout.nearest(point + QPoint(0, verticalOffset())));
    return visualRect(index).contains(point) ? index : QModelIndex();
}

void PhotoGrid::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    if (!index.isValid()) {
        return;
    }
    const QRect cell = m_layout.cell(index.row());
    const int top = cell.top() - (hint == PositionAtTop || index.row() == 0 ? 3 * metrics::margin : 0);
    const int bottom = cell.bottom() + 1 - viewport()->height();
    verticalScrollBar()->setValue(hint == PositionAtTop ? top : std::min(top, std::max(bottom, verticalOffset())));
}

QModelIndex PhotoGrid::moveCursor(CursorAction action, Qt::KeyboardModifiers)
{
    const int last = m_photos->rowCount() - 1;
    const int row = currentIndex().row();
    if (row < 0) {
        return m_photos->index(action == MoveEnd ? last : m_layout.nearest({0, verticalOffset()}));
    }
    const QPoint page(0, viewport()->height());
    switch (action) {
    case MoveLeft:
    case MovePrevious:
        return m_photos->index(std::max(row - 1, 0));
    case MoveRight:
    case MoveNext:
        return m_photos->index(std::min(row + 1, last));
    case MoveUp:
    case MoveDown:
        return m_photos->index(m_layout.neighbor(row, action == MoveUp ? -1 : 1));
    case MovePageUp:
    case MovePageDown:
        return m_photos->index(m_layout.nearest(m_layout.cell(row).center() + (action == MovePageUp ? -page : page)));
    case MoveHome:
    case MoveEnd:
        return m_photos->index(action == MoveHome ? 0 : last);
    }
    return {};
}

int PhotoGrid::verticalOffset() const
{
    return verticalScrollBar()->value();
}

/// Selects in reading order from one corner of `rect` to the other, as text is selected.
void PhotoGrid::setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags flags)
{
    QItemSelection selection;
    if (indexAt(rect.topLeft()).isValid() || indexAt(rect.bottomRight()).isValid()) {
        const QRect span = rect.translated(0, verticalOffset());
        const auto [first, last] =
            std::minmax({m_layout.nearest(span.topLeft()), m_layout.nearest(span.bottomRight())});
        selection.select(m_photos->index(first), m_photos->index(last));
    }
    selectionModel()->select(selection, flags);
}

QRegion PhotoGrid::visualRegionForSelection(const QItemSelection&) const
{
    return viewport()->rect();
}

/// QAbstractItemView asks for these only to see whether there is anything to drag, so one stands for all.
QModelIndexList PhotoGrid::selectedIndexes() const
{
    return leadingRow() < 0 ? QModelIndexList() : QModelIndexList{m_photos->index(leadingRow())};
}

void PhotoGrid::selectionChanged(const QItemSelection&, const QItemSelection&)
{
    if (selectedCount() <= mostDragged) {
        for (const int row : selectedRows()) {
            static_cast<void>(m_photos->photo(row));
        }
    }
    setAccessibleDescription(m_photos->index(leadingRow()).data().toString());
    viewport()->update();
    emit selectionEdited();
}

/// QAbstractItemView would visit every row.
void PhotoGrid::dataChanged(const QModelIndex&, const QModelIndex&, const QList<int>&)
{
    viewport()->update();
}

void PhotoGrid::updateGeometries()
{
    layOut(anchor());
}

PhotoGrid::Anchor PhotoGrid::anchor() const
{
    if (verticalOffset() == 0 || m_photos->rowCount() == 0) {
        return {};
    }
    int row = leadingRow();
    if (!visualRect(m_photos->index(row)).intersects(viewport()->rect())) {
        row = std::clamp(m_layout.nearest({0, verticalOffset()}), 0, m_photos->rowCount() - 1);
    }
    return {m_photos->files()[row], m_layout.cell(row).top() - verticalOffset()};
}

void PhotoGrid::layOut(const Anchor& anchor)
{
    std::vector<int> starts;
    for (const PhotoSection& section : m_photos->sections()) {
        starts.push_back(section.firstRow);
    }
    const int headingHeight = fontMetrics().height() + metrics::margin;
    m_layout = {m_photos->rowCount(), starts, {viewport()->width(), m_cellWidth, m_captionHeight, headingHeight}};

    QScrollBar* bar = verticalScrollBar();
    bar->setRange(0, std::max(0, m_layout.height() - viewport()->height()));
    bar->setPageStep(viewport()->height());
    bar->setSingleStep(m_layout.cellSize().height() / 4);
    if (const int row = anchor.file ? m_photos->rowOf(*anchor.file) : -1; row >= 0) {
        bar->setValue(m_layout.cell(row).top() - anchor.y);
    }
    viewport()->update();
}

void PhotoGrid::remember()
{
    m_anchor = anchor();
    m_selected = selectedFiles();
    m_current = currentIndex().isValid() ? std::optional(m_photos->files()[currentIndex().row()]) : std::nullopt;
}

void PhotoGrid::restore()
{
    m_emptyState->setVisible(m_photos->rowCount() == 0);
    layOut(m_anchor);
    if (m_current) {
        setAutoScroll(false);
        selectionModel()->setCurrentIndex(m_photos->index(m_photos->rowOf(*m_current)), QItemSelectionModel::NoUpdate);
        setAutoScroll(true);
    }
    selectionModel()->select(selectionOf(*m_photos, std::exchange(m_selected, {})), QItemSelectionModel::Select);
    emit selectionEdited();
}

void PhotoGrid::startDrag(Qt::DropActions)
{
    if (selectedCount() > mostDragged) {
        m_session.messages().inform(tr("Up to %L1 photos can be dragged. Copy and paste more.").arg(mostDragged));
        return;
    }
    std::vector<Path> files;
    QImage preview;
    for (const int row : selectedRows()) {
        const std::optional<Photo> photo = m_photos->photo(row);
        if (!photo) {
            return; // Still being read. The next move of the mouse comes here again.
        }
        files.push_back(photo->path);
        preview = preview.isNull() ? thumbnail(*photo) : preview;
    }
    auto* drag = new QDrag(this);
    drag->setMimeData(mimeDataFor(files));
    if (!preview.isNull()) {
        drag->setPixmap(QPixmap::fromImage(preview.scaled(96, 96, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    }
    drag->exec(Qt::CopyAction); // Never a move, which would take the original away.
}

void PhotoGrid::paintEvent(QPaintEvent* event)
{
    if (m_photos->rowCount() == 0) {
        return;
    }
    // What the cache is asked for last comes first: so half a screen to either side, and then the view from its end.
    const int height = viewport()->height();
    for (auto [row, last] = rowsIn({0, -height / 2, 1, 2 * height}); row <= last; ++row) {
        if (const std::optional<Photo> photo = m_photos->photo(row)) {
            static_cast<void>(thumbnail(*photo));
        }
    }
    QPainter painter(viewport());
    for (auto [first, row] = rowsIn(event->rect()); row >= first; --row) {
        paintCell(painter, row);
    }
    paintHeadings(painter);
}

void PhotoGrid::paintCell(QPainter& painter, int row)
{
    const QModelIndex index = m_photos->index(row);
    PhotoTile tile{.captionHeight = m_captionHeight,
                   .isSelected = selectionModel()->isSelected(index),
                   .hasFocus = hasFocus() && index == currentIndex() && selectionModel()->hasSelection()};
    if (const std::optional<Photo> photo = m_photos->photo(row)) {
        tile.picture = thumbnail(*photo);
        tile.shape = photo->info.size;
        tile.name = fileNameText(photo->path);
        tile.note = index.data(PhotoListModel::NoteRole).toString();
        tile.isOffline = !photo->online;
    }
    m_tiles.paint(painter, visualRect(index), tile, palette());
}

void PhotoGrid::paintHeadings(QPainter& painter) const
{
    const std::vector<PhotoSection>& sections = m_photos->sections();
    const int last = sections.empty() ? -1 : m_layout.sectionsAt(verticalOffset() + viewport()->height()).second;
    for (int i = m_layout.sectionsAt(verticalOffset()).first; i <= last; ++i) {
        paintHeading(painter, m_layout.heading(i).translated(0, -verticalOffset()), sections[i].title,
                     sections[i].detail, palette());
    }
}

void PhotoGrid::keyPressEvent(QKeyEvent* event)
{
    // With nothing selected there is no place to move on from, so the first key selects where the view begins.
    const bool isMove = event->key() == Qt::Key_Home || (event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down);
    if (isMove && leadingRow() < 0) {
        selectRow(m_layout.nearest({0, event->key() == Qt::Key_Home ? 0 : verticalOffset()}));
    } else {
        QAbstractItemView::keyPressEvent(event);
    }
}

void PhotoGrid::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier) && event->angleDelta().y() != 0) {
        emit zoomRequested(event->angleDelta().y() > 0 ? 1 : -1);
    } else {
        QAbstractItemView::wheelEvent(event);
    }
}

} // namespace tinct
