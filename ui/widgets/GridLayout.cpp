#include "ui/widgets/GridLayout.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr int margin = 10;

} // namespace

GridLayout::GridLayout(int count, std::span<const int> sectionStarts, const Shape& shape)
    : m_count(count)
    , m_columns(std::max(1, (shape.width - 2 * margin + shape.cellWidth / 2) / shape.cellWidth))
    , m_headingHeight(sectionStarts.empty() ? 0 : shape.headingHeight)
{
    const int width = std::max(16, (shape.width - 2 * margin) / m_columns);
    m_cell = {width, width * 4 / 5 + shape.captionHeight}; // Most photos are wider than high.

    m_height = margin;
    for (std::size_t i = 0; i < std::max<std::size_t>(sectionStarts.size(), 1); ++i) {
        const int first = i == 0 ? 0 : sectionStarts[i];
        const int end = i + 1 < sectionStarts.size() ? sectionStarts[i + 1] : count;
        m_sections.push_back({first, end - first, m_height + m_headingHeight});
        m_height = m_sections.back().top + (end - first + m_columns - 1) / m_columns * m_cell.height() + margin;
    }
}

QRect GridLayout::cell(int index) const
{
    if (index < 0 || index >= m_count) {
        return {};
    }
    const Section& section = *std::prev(std::ranges::upper_bound(m_sections, index, {}, &Section::first));
    const int place = index - section.first;
    return {QPoint(margin + place % m_columns * m_cell.width(), section.top + place / m_columns * m_cell.height()),
            m_cell};
}

QRect GridLayout::heading(int section) const
{
    return {margin, m_sections[section].top - m_headingHeight, m_columns * m_cell.width(), m_headingHeight};
}

int GridLayout::sectionAt(int y) const
{
    const auto after = std::ranges::upper_bound(m_sections, y + m_headingHeight, {}, &Section::top);
    return std::max(0, static_cast<int>(after - m_sections.begin()) - 1);
}

int GridLayout::nearest(QPoint point) const
{
    if (m_count == 0) {
        return -1;
    }
    const Section& section = m_sections[sectionAt(point.y())];
    const int last = std::max(0, section.count - 1);
    const int line = std::clamp((point.y() - section.top) / m_cell.height(), 0, last / m_columns);
    const int column = std::clamp((point.x() - margin) / m_cell.width(), 0, m_columns - 1);
    return std::min(section.first + std::min(line * m_columns + column, last), m_count - 1);
}

int GridLayout::neighbor(int index, int direction) const
{
    const QRect from = cell(index);
    for (const int reach : {1, margin + m_headingHeight + 1}) { // The second is across a heading.
        const int found = nearest({from.center().x(), direction < 0 ? from.top() - reach : from.bottom() + reach});
        if (cell(found).top() != from.top()) {
            return found;
        }
    }
    return index;
}

} // namespace tinct
