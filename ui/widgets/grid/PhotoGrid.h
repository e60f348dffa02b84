#pragma once

#include "ui/models/PhotoListModel.h"
#include "ui/widgets/grid/GridLayout.h"
#include "ui/widgets/grid/PhotoTile.h"

#include <QAbstractItemView>

namespace tinct {

class EmptyState;

/// Thumbnails in a grid, under the model's headings. When the model gets other photos, those that were selected stay
/// selected and those in view stay in view. Its actions() are its context menu. The main window adds the common ones
/// to every grid in it, and has the details panel, the viewer and the zoom follow.
class PhotoGrid : public QAbstractItemView {
    Q_OBJECT

public:
    static constexpr int smallestCell = 90;
    static constexpr int usualCell = 150;
    static constexpr int largestCell = 340;

    explicit PhotoGrid(LibrarySession& session, QWidget* parent = nullptr);

    [[nodiscard]] PhotoListModel& photos() const { return *m_photos; }

    /// Shown whenever there are no photos.
    [[nodiscard]] EmptyState& emptyState() const { return *m_emptyState; }

    void setCellWidth(int width);
    void setCaptionsShown(bool shown);

    /// What a cell shows of it. Null until it has been loaded, which this asks for.
    [[nodiscard]] QImage thumbnail(const Photo& photo) const;

    /// The first and the last row of the lines that `rect` of the viewport touches. Both are -1 if there are no photos.
    [[nodiscard]] std::pair<int, int> rowsIn(const QRect& rect) const;

    [[nodiscard]] std::size_t selectedCount() const;

    /// In rising order.
    [[nodiscard]] std::vector<int> selectedRows() const;
    [[nodiscard]] std::vector<FileId> selectedFiles() const;

    /// The row of the selected photo or, of several, the one that was clicked last. -1 if none is selected.
    [[nodiscard]] int leadingRow() const;

    /// Selects only this row, and scrolls to it.
    void selectRow(int row);

    /// Clears the selection and scrolls to the top, for a list that has nothing to do with the last.
    void startOver();

    [[nodiscard]] QRect visualRect(const QModelIndex& index) const override;
    [[nodiscard]] QModelIndex indexAt(const QPoint& point) const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    void keyboardSearch(const QString&) override {}

signals:
    /// The selection has changed, or the photos in it have.
    void selectionEdited();

    /// By Ctrl and the wheel: positive for larger.
    void zoomRequested(int steps);

protected:
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    [[nodiscard]] int horizontalOffset() const override { return 0; }
    [[nodiscard]] int verticalOffset() const override;
    [[nodiscard]] bool isIndexHidden(const QModelIndex&) const override { return false; }
    void setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags flags) override;
    [[nodiscard]] QRegion visualRegionForSelection(const QItemSelection& selection) const override;
    [[nodiscard]] QModelIndexList selectedIndexes() const override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) override;
    void updateGeometries() override;
    void startDrag(Qt::DropActions actions) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A photo that is to stay at its height in the view.
    struct Anchor {
        std::optional<FileId> file;
        int y = 0;
    };

    [[nodiscard]] Anchor anchor() const;
    void layOut(const Anchor& anchor);
    void remember();
    void restore();
    void paintCell(QPainter& painter, int row);
    void paintHeadings(QPainter& painter) const;

    LibrarySession& m_session;
    PhotoListModel* m_photos;
    EmptyState* m_emptyState;
    GridLayout m_layout;
    TilePainter m_tiles;
    int m_cellWidth = usualCell;
    int m_captionHeight = 0;

    // Held while the model is reset.
    Anchor m_anchor;
    std::vector<FileId> m_selected;
    std::optional<FileId> m_current;
};

} // namespace tinct
