#include "ui/categories/CategoryList.h"

#include "ui/models/Wording.h"
#include "ui/widgets/look/Theme.h"

#include <QHeaderView>

namespace tinct {

CategoryList::CategoryList(QWidget* parent)
    : QTreeWidget(parent)
{
    setAccessibleName(tr("Categories"));
    setFrameShape(NoFrame);
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    viewport()->setBackgroundRole(role::chrome);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
}

void CategoryList::setCategories(std::vector<Category> categories)
{
    const QSignalBlocker quiet(this);
    const std::optional<Category> before = current();
    m_categories = std::move(categories);
    // Rows are reused, so that the list keeps its place.
    while (topLevelItemCount() > std::ssize(m_categories)) {
        delete topLevelItem(topLevelItemCount() - 1);
    }
    for (int row = 0; row < std::ssize(m_categories); ++row) {
        const Category& category = m_categories[row];
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const QString members = locale().toString(category.members);
        item->setText(0, category.name);
        item->setText(1, category.likely > 0 ? tr("%1 · %L2 new").arg(members).arg(category.likely) : members);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        const QString tip =
            tr("%1: %2, and %3 likely ones to review")
                .arg(category.name, photoCountText(category.members), locale().toString(category.likely));
        item->setToolTip(0, plainToolTip(tip));
        item->setToolTip(1, plainToolTip(tip));
    }

    auto chosen = std::ranges::find_if(m_categories, [this](const Category& category) {
        return category.name.compare(m_wanted, Qt::CaseInsensitive) == 0;
    });
    if (chosen != m_categories.end()) {
        m_wanted.clear();
    } else if (before) {
        chosen = std::ranges::find(m_categories, before->id, &Category::id);
    }
    setCurrentItem(topLevelItem(chosen == m_categories.end() ? 0 : static_cast<int>(chosen - m_categories.begin())));
}

std::optional<Category> CategoryList::current() const
{
    const int row = currentIndex().row();
    return row >= 0 && row < std::ssize(m_categories) ? std::optional(m_categories[row]) : std::nullopt;
}

void CategoryList::chooseAt(QPoint global)
{
    const QPoint position = viewport()->mapFromGlobal(global);
    if (QTreeWidgetItem* item = itemAt(position); item && viewport()->rect().contains(position)) {
        setCurrentItem(item);
    }
}

} // namespace tinct
