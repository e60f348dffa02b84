#include "ui/duplicates/ReviewModel.h"

#include "ui/models/Wording.h"

#include <algorithm>

namespace tinct {
namespace {

auto keyOf(const GroupMember& member)
{
    return std::pair(member.photo.id, member.photo.hash);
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
    m_keepers.clear();
    const bool hasChoices = !m_chosenKeepers.empty() || !m_chosenMarks.empty();
    for (std::size_t group = 0; group < groupCount(); ++group) {
        const std::vector<GroupMember>& members = m_review->groups[group].members;
        m_headingRows.push_back(m_headingRows.back() + 1 + static_cast<int>(members.size()));
        for (std::size_t member = 0; hasChoices && member < members.size(); ++member) {
            if (m_chosenKeepers.contains(keyOf(members[member]))) {
                m_keepers[group] = member;
            } else if (m_chosenMarks.contains(keyOf(members[member]))) {
                m_keepers.try_emplace(group);
            }
        }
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
    const auto chosen = m_keepers.find(group);
    return {&m_review->groups[group], chosen == m_keepers.end() ? 0 : chosen->second,
            member < 0 ? std::nullopt : std::optional<std::size_t>(member)};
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
    const Row row = rowAt(index);
    const std::size_t group = groupAt(index.row());
    for (const GroupMember& member : row.group->members) { // The marks were made with the old keeper in mind.
        m_chosenKeepers.erase(keyOf(member));
        if (const auto mark = m_chosenMarks.find(keyOf(member)); mark != m_chosenMarks.end() && mark->second) {
            m_chosenMarks.erase(mark);
        }
    }
    m_keepers[group] = *row.member;
    m_chosenKeepers.insert(keyOf(row.group->members[*row.member]));
    emit dataChanged(this->index(m_headingRows[group]), this->index(m_headingRows[group + 1] - 1));
}

void ReviewModel::resetMarks(bool markRedundant)
{
    m_chosenMarks.clear();
    m_marksRedundant = markRedundant;
    if (rowCount() > 0) {
        emit dataChanged(index(0), index(rowCount() - 1));
    }
}

bool ReviewModel::isMarked(const Row& row) const
{
    if (!row.isMarkable()) {
        return false;
    }
    if (const auto chosen = m_chosenMarks.find(keyOf(row.group->members[*row.member])); chosen != m_chosenMarks.end()) {
        return chosen->second;
    }
    return m_marksRedundant && m_review->suggests(*row.group, *row.member, row.keeper);
}

/// Looks only at the groups in which the user's choices may differ from the suggestions.
Review::Totals ReviewModel::totals() const
{
    Review::Totals totals = m_marksRedundant ? m_review->suggested
                                             : Review::Totals{.reclaimableBytes = m_review->suggested.reclaimableBytes};
    for (const auto& [index, chosen] : m_keepers) {
        const PhotoGroup& group = m_review->groups[index];
        totals.add(-1, group, 0,
                   [&](std::size_t member) { return m_marksRedundant && m_review->suggests(group, member, 0); });
        totals.add(1, group, chosen,
                   [&, keeper = chosen](std::size_t member) { return isMarked({&group, keeper, member}); });
    }
    return totals;
}

std::vector<Removal> ReviewModel::removals() const
{
    std::vector<Removal> removals;
    for (int place = 0; place < rowCount(); ++place) {
        if (const Row row = rowAt(index(place)); isMarked(row)) {
            removals.push_back(removalOf(*row.group, *row.member, row.keeper));
        }
    }
    return removals;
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
                     ? tr("%1 to reclaim").arg(bytesText(row.group->reclaimableBytes(row.keeper)))
                     : dateTimeText(row.group->members[0].photo.taken);
        }
        return !row.isKeeper() ? row.group->describe(*row.member, row.keeper)
                               : tr("Keep: %1").arg(row.keeper == 0 ? row.group->reason : tr("Your choice"));
    case Qt::ToolTipRole:
        return row.member ? plainToolTip(toText(row.photo().path)) : QVariant();
    case Qt::CheckStateRole:
        return row.isMarkable() ? QVariant(isMarked(row) ? Qt::Checked : Qt::Unchecked) : QVariant();
    default:
        return {};
    }
}

bool ReviewModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return false;
    }
    const Row row = rowAt(index);
    m_chosenMarks[keyOf(row.group->members[*row.member])] = value.toInt() == Qt::Checked;
    m_keepers.try_emplace(groupAt(index.row()));
    emit dataChanged(index, index, {role});
    return true;
}

} // namespace tinct
