#pragma once

#include "core/library/cleanup/Removal.h"
#include "ui/duplicates/Review.h"

#include <QAbstractListModel>

namespace tinct {

/// A heading row for each group and a row for each of its members. A member is checked if it is marked for the trash,
/// which a keeper never is.
class ReviewModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role {
        FolderRole = Qt::UserRole, ///< The part of a member's folder that tells it from the others in its group.
    };

    struct Row {
        const PhotoGroup* group;
        std::optional<std::size_t> member; ///< None for the heading.

        [[nodiscard]] const Photo& photo() const { return group->members[*member].photo; }
        [[nodiscard]] const Verdict& verdict() const { return group->members[*member].verdict; }
        [[nodiscard]] bool isKeeper() const { return member == group->keeper; }
        [[nodiscard]] bool isMarkable() const { return member && verdict().isMarkable; }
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

    [[nodiscard]] const Review::Totals& totals() const { return m_review->totals; }
    [[nodiscard]] std::vector<Removal> removals() const { return removalsIn(m_review->groups); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// The user has marked or unmarked a file or chosen a keeper, and these are to be saved.
    void choicesChanged(const std::vector<tinct::FileChoice>& choices);

private:
    void arrangeRows();
    [[nodiscard]] std::size_t groupAt(int row) const;
    void changeGroupAt(const QModelIndex& index, const std::function<void(PhotoGroup&)>& change);

    std::shared_ptr<Review> m_review = std::make_shared<Review>();
    std::vector<int> m_headingRows{0}; ///< For each group, and one past the last.
};

} // namespace tinct
