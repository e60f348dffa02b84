#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace tinct {

/// A page that opens over a grid to show one of its photos, with the way back and the arrows to its neighbors.
class PhotoPage : public QWidget {
    Q_OBJECT

public:
    /// `position` counts from 0.
    void setPlace(int position, int count);

signals:
    void closeRequested();
    void stepRequested(int direction);
    void colorPicked(QRgb color);

protected:
    explicit PhotoPage(QWidget* parent);

    /// `tools` go in the bar, and `content` below it.
    void setUp(QLayout* tools, QLayout* content);
    void setTitle(const QString& title);

private:
    QLabel* m_title;
    QLabel* m_place;
    QAction* m_previous;
    QAction* m_next;
};

} // namespace tinct
