#include "ui/widgets/grid/GridLayout.h"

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
        const Section before = i == 0 ? Section{.count = m_columns} : m_sections.back();
        if (const int column = before.column + before.count; column + end - first <= m_columns && i > 0) {
            m_sections.push_back({first, end - first, before.top, column});
            continue;
        }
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
    const int place = index - section.first + section.column;
    return {QPoint(margin + place % m_columns * m_cell.width(), section.top + place / m_columns * m_cell.height()),
            m_cell};
}

QRect GridLayout::heading(int section) const
{
    const Section& own = m_sections[section];
    const bool isFollowed = section + 1 < std::ssize(m_sections) && m_sections[section + 1].top == own.top;
    return {margin + own.column * m_cell.width(), own.top - m_headingHeight,
            (isFollowed ? own.count : m_columns - own.column) * m_cell.width(), m_headingHeight};
}

std::pair<int, int> GridLayout::sectionsAt(int y) const
{
    const int reach = std::max(y + m_headingHeight, m_sections.front().top);
    const auto last = std::prev(std::ranges::upper_bound(m_sections, reach, {}, &Section::top));
    const auto first = std::ranges::lower_bound(m_sections, last->top, {}, &Section::top);
    return {static_cast<int>(first - m_sections.begin()), static_cast<int>(last - m_sections.begin())};
}

int GridLayout::nearest(QPoint point) const
{
    if (m_count == 0) {
        return -1;
    }
    const auto [left, right] = sectionsAt(point.y());
    const Section& section = m_sections[left];
    const int last = std::max(0, m_sections[right].column + m_sections[right].count - 1);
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
