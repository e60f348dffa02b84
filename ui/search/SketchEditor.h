#pragma once

#include <QWidget>

namespace tinct {

class Messages;
class SearchController;

/// A canvas for rough blobs of color. Each stroke is a step in the search's history.
class SketchEditor : public QWidget {
    Q_OBJECT

public:
    SketchEditor(SearchController& search, Messages& messages, QWidget* parent = nullptr);

    void setColor(QRgb color);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Canvas;

    Canvas* m_canvas;
    QAction* m_brush;
    QAction* m_eraser;
};

} // namespace tinct
