#pragma once

#include "core/library/duplicates/Cleanup.h"
#include "ui/duplicates/Review.h"

#include <QAbstractListModel>

#include <map>
#include <set>

namespace tinct {

/// A heading row for each group and a row for each of its members, with the user's choices about them. The choices
/// outlive setReview(). A member is checked if it is marked for the trash, which its group's keeper never is.
class ReviewModel : public QAbstractListModel {
    Q_OBJECT

public:
    struct Row {
        const PhotoGroup* group;
        std::size_t keeper;
        std::optional<std::size_t> member; ///< None for the heading.

        [[nodiscard]] const Photo& photo() const { return group->members[*member].photo; }
        [[nodiscard]] bool isKeeper() const { return member == keeper; }
        [[nodiscard]] bool isMarkable() const { return member && canMark(*group, *member, keeper); }
    };

    using QAbstractListModel::QAbstractListModel;

    /// Resets the model, unless it would show the same.
    void setReview(std::shared_ptr<Review> review);

    void removeGroup(const PhotoGroup& group);

    [[nodiscard]] std::size_t groupCount() const { return m_review->groups.size(); }
    [[nodiscard]] Row rowAt(const QModelIndex& index) const;
    [[nodiscard]] QModelIndex indexOf(FileId file) const;

    /// Where to start reviewing the group that comes `step` after the one of `index`: the first member that is not
    /// its keeper.
    [[nodiscard]] QModelIndex startOfGroup(const QModelIndex& index, int step = 0) const;

    void setKeeper(const QModelIndex& index);

    /// Drops the user's marks. From then on the redundant files are marked, or none.
    void resetMarks(bool markRedundant);

    [[nodiscard]] Review::Totals totals() const;
    [[nodiscard]] std::vector<Removal> removals() const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    /// A choice lapses when the file changes.
    using Key = std::pair<FileId, ContentHash>;

    void arrangeRows();
    [[nodiscard]] std::size_t groupAt(int row) const;
    [[nodiscard]] bool isMarked(const Row& row) const;

    std::shared_ptr<Review> m_review = std::make_shared<Review>();
    std::vector<int> m_headingRows{0};            ///< For each group, and one past the last.
    std::map<std::size_t, std::size_t> m_keepers; ///< Of the groups in which the user has chosen anything.
    std::set<Key> m_chosenKeepers;
    std::map<Key, bool> m_chosenMarks;
    bool m_marksRedundant = true;
};

} // namespace tinct
