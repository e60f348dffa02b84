#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace tinct {

class Messages;
class SearchController;

/// The colors of a search by colors, each with a slider for its share.
class ColorsEditor : public QWidget {
    Q_OBJECT

public:
    ColorsEditor(SearchController& search, Messages& messages, QWidget* parent = nullptr);

private:
    struct Line {
        QWidget* widget;
        QLabel* swatch;
        QLabel* name;
        QSlider* share;
        QLabel* percent;
    };

    Line makeLine(int index);
    void setShare(int index, float share);
    void follow();

    SearchController& m_search;
    std::vector<Line> m_lines;
    QLabel* m_rest;
};

} // namespace tinct
