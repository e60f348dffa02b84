#pragma once

#include <QRect>

#include <span>
#include <vector>

namespace tinct {

/// Where the cells and headings of a grid lie. It is arithmetic on sections, so the number of cells costs nothing.
/// Sections that are shorter than a line share one.
class GridLayout {
public:
    struct Shape {
        int width = 0;
        int cellWidth = 1; ///< As wanted. Cells are stretched or squeezed a little to fill the width.
        int captionHeight = 0;
        int headingHeight = 0;
    };

    GridLayout() = default;

    /// `sectionStarts` rise from 0. With none, there is no heading.
    GridLayout(int count, std::span<const int> sectionStarts, const Shape& shape);

    [[nodiscard]] int height() const { return m_height; }
    [[nodiscard]] QSize cellSize() const { return m_cell; }
    [[nodiscard]] QRect cell(int index) const;
    [[nodiscard]] QRect heading(int section) const;

    /// The first and the last of the sections at that height.
    [[nodiscard]] std::pair<int, int> sectionsAt(int y) const;

    /// The cell at `point`, or else the closest one in that section. -1 if there are no cells.
    [[nodiscard]] int nearest(QPoint point) const;

    /// The cell in the line above (-1) or below (+1), or `index` itself if there is no such line.
    [[nodiscard]] int neighbor(int index, int direction) const;

private:
    struct Section {
        int first = 0;
        int count = 0;
        int top = 0; ///< Of its first line of cells.
        int column = 0;
    };

    std::vector<Section> m_sections;
    int m_count = 0;
    int m_columns = 1;
    QSize m_cell{1, 1};
    int m_headingHeight = 0;
    int m_height = 0;
};

} // namespace tinct
