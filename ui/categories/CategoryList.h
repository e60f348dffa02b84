#pragma once

#include "core/catalog/Category.h"

#include <QTreeWidget>

namespace tinct {

/// The categories by name, with how many photos each has and how many await review.
class CategoryList : public QTreeWidget {
    Q_OBJECT

public:
    explicit CategoryList(QWidget* parent = nullptr);

    /// The same category stays chosen if it is still there, and else the first is. Emits nothing.
    void setCategories(std::vector<Category> categories);

    [[nodiscard]] const std::vector<Category>& categories() const { return m_categories; }
    [[nodiscard]] std::optional<Category> current() const;

    /// Has the next setCategories() that holds this name choose it.
    void chooseSoon(const QString& name) { m_wanted = name.simplified(); }

    /// Chooses the row at a position of the screen, if there is one.
    void chooseAt(QPoint global);

private:
    std::vector<Category> m_categories;
    QString m_wanted;
};

} // namespace tinct
