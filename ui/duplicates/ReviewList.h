#pragma once

#include <QListView>

namespace tinct {

class ReviewModel;
class ThumbnailCache;

/// Shows a ReviewModel. Up and Down go from file to file, Left and Right from group to group, and Space marks. There
/// is always a current file, which keeps its place when the model is reset.
class ReviewList : public QListView {
    Q_OBJECT

public:
    ReviewList(ReviewModel& model, ThumbnailCache& thumbnails, QWidget* parent = nullptr);

signals:
    void currentFileChanged();

protected:
    bool event(QEvent* event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void keepPlaceThroughResets();

    ReviewModel& m_model;
    bool m_isInUse = false; ///< Until then, the list stays at its top while groups arrive.
};

} // namespace tinct
