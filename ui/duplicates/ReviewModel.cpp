#include "ui/duplicates/ReviewModel.h"

#include "core/library/cleanup/Policy.h"
#include "ui/models/Wording.h"

#include <algorithm>

namespace tinct {
namespace {

/// A member's folder, from the last name that it shares with the folders of the group's first few members.
QString folderOf(const PhotoGroup& group, const Photo& photo)
{
    constexpr std::size_t mostCompared = 8;
    const Path folder = photo.path.parent_path();
    Path shared = folder;
    for (const GroupMember& other : std::span(group.members).first(std::min(mostCompared, group.members.size()))) {
        while (shared.has_relative_path() && !isWithin(other.photo.path, shared)) {
            shared = shared.parent_path();
        }
    }
    return toText(shared.has_relative_path() ? folder.lexically_relative(shared.parent_path()) : folder).simplified();
}

QString descriptionOf(const ReviewModel::Row& row)
{
    if (row.isKeeper()) {
        return ReviewModel::tr("Keep: %1").arg(row.group->keeperReason());
    }
    const QString hold = displayName(row.verdict().hold);
    return row.group->describe(*row.member) + (hold.isEmpty() ? QString() : QStringLiteral(" · ") + hold);
}

QString headingOf(const PhotoGroup& group)
{
    const auto count = std::ssize(group.members);
    switch (group.kind) {
    case PhotoGroup::Kind::SimilarShots:
        return ReviewModel::tr("%L1 similar shots").arg(count);
    case PhotoGroup::Kind::RawPair:
        return ReviewModel::tr("RAW pair");
    case PhotoGroup::Kind::Duplicates:
        break;
    }
    return ReviewModel::tr("%L1 files").arg(count);
}

} // namespace

void ReviewModel::setReview(std::shared_ptr<Review> review)
{
    if (review->fingerprint != m_review->fingerprint) {
        beginResetModel();
        m_review = std::move(review);
        arrangeRows();
        endResetModel();
    }
}

void ReviewModel::removeGroup(const PhotoGroup& group)
{
    beginResetModel();
    m_review->remove(&group - m_review->groups.data());
    arrangeRows();
    endResetModel();
}

void ReviewModel::arrangeRows()
{
    m_headingRows = {0};
    for (const PhotoGroup& group : m_review->groups) {
        m_headingRows.push_back(m_headingRows.back() + 1 + static_cast<int>(group.members.size()));
    }
}

std::size_t ReviewModel::groupAt(int row) const
{
    return std::ranges::upper_bound(m_headingRows, row) - m_headingRows.begin() - 1;
}

ReviewModel::Row ReviewModel::rowAt(const QModelIndex& index) const
{
    const std::size_t group = groupAt(index.row());
    const int member = index.row() - m_headingRows[group] - 1;
    return {&m_review->groups[group], member < 0 ? std::nullopt : std::optional<std::size_t>(member)};
}

QModelIndex ReviewModel::indexOf(FileId file) const
{
    for (std::size_t group = 0; group < groupCount(); ++group) {
        for (int row = m_headingRows[group] + 1; const GroupMember& member : m_review->groups[group].members) {
            if (member.photo.id == file) {
                return index(row);
            }
            ++row;
        }
    }
    return {};
}

QModelIndex ReviewModel::startOfGroup(const QModelIndex& index, int step) const
{
    if (groupCount() == 0) {
        return {};
    }
    const int group =
        std::clamp(static_cast<int>(groupAt(std::max(index.row(), 0))) + step, 0, static_cast<int>(groupCount()) - 1);
    const QModelIndex first = this->index(m_headingRows[group] + 1);
    return rowAt(first).isKeeper() ? this->index(first.row() + 1) : first;
}

void ReviewModel::setKeeper(const QModelIndex& index)
{
    changeGroupAt(index, [member = *rowAt(index).member](PhotoGroup& group) { tinct::setKeeper(group, member); });
}

/// One choice can change the verdict on each member of its group.
void ReviewModel::changeGroupAt(const QModelIndex& index, const std::function<void(PhotoGroup&)>& change)
{
    const std::size_t group = groupAt(index.row());
    emit choicesChanged(m_review->change(group, change));
    emit dataChanged(this->index(m_headingRows[group]), this->index(m_headingRows[group + 1] - 1));
}

int ReviewModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_headingRows.back();
}

Qt::ItemFlags ReviewModel::flags(const QModelIndex& index) const
{
    if (!index.isValid() || !rowAt(index).member) {
        return Qt::NoItemFlags; // So the arrow keys pass over a heading.
    }
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable
         | (rowAt(index).isMarkable() ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

QVariant ReviewModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Row row = rowAt(index);
    switch (role) {
    case Qt::DisplayRole:
        return row.member ? fileNameText(row.photo().path) : headingOf(*row.group);
    case Qt::AccessibleDescriptionRole:
        if (!row.member) {
            return row.group->kind == PhotoGroup::Kind::Duplicates
                     ? tr("%1 to reclaim").arg(bytesText(row.group->reclaimableBytes()))
                     : dateTimeText(row.group->members[0].photo.taken);
        }
        return descriptionOf(row);
    case FolderRole:
        return row.member ? folderOf(*row.group, row.photo()) : QVariant();
    case Qt::ToolTipRole:
        return row.member ? plainToolTip(toText(row.photo().path)) : QVariant();
    case Qt::CheckStateRole:
        return row.isMarkable() ? QVariant(row.verdict().tier != Tier::None ? Qt::Checked : Qt::Unchecked) : QVariant();
    default:
        return {};
    }
}

bool ReviewModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return false;
    }
    changeGroupAt(index, [&, member = *rowAt(index).member](PhotoGroup& group) {
        setMarked(group, member, value.toInt() == Qt::Checked);
    });
    return true;
}

} // namespace tinct
