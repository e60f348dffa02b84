#include "ui/duplicates/Review.h"

#include "core/library/cleanup/Choices.h"
#include "core/library/cleanup/Policy.h"
#include "core/library/cleanup/SmallerCopies.h"

#include <QHashFunctions>

#include <algorithm>

namespace tinct {

Review::Review(std::vector<PhotoGroup> found, std::optional<std::vector<FileId>> passing)
    : groups(std::move(found))
{
    if (passing) {
        std::ranges::sort(*passing);
        for (PhotoGroup& group : groups) {
            for (GroupMember& member : group.members) {
                member.passesFilter = std::ranges::binary_search(*passing, member.photo.id);
            }
        }
        std::erase_if(groups, [](const PhotoGroup& group) {
            return std::ranges::none_of(group.members, &GroupMember::passesFilter);
        });
        std::ranges::for_each(groups, applyPolicy);
    }
    for (const PhotoGroup& group : groups) {
        count(1, group);
    }
}

std::vector<FileChoice> Review::change(std::size_t group, const std::function<void(PhotoGroup&)>& change)
{
    count(-1, groups[group]);
    std::vector<FileChoice> changes = changeChoices(groups[group], change);
    count(1, groups[group]);
    return changes;
}

void Review::remove(std::size_t group)
{
    count(-1, groups[group]);
    groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(group));
}

/// The fingerprint is a sum, so that a group can be taken out of it. What is in the groups decides their order.
void Review::count(int times, const PhotoGroup& group)
{
    totals.marked += times * std::ranges::count_if(group.members, &GroupMember::isMarked);
    totals.markedBytes += times * group.bytesFreedBy(&GroupMember::isMarked);
    totals.reclaimableBytes += times * group.reclaimableBytes();
    totals.groupsWithSmallerCopies += mayHaveSmallerCopies(group) ? times : 0;

    std::size_t shown = qHash(group.keeperReason(), qToUnderlying(group.kind));
    for (std::size_t index = 0; const GroupMember& member : group.members) {
        const Photo& photo = member.photo;
        const Verdict& verdict = member.verdict;
        shown = qHashMulti(shown, qToUnderlying(photo.id), qToUnderlying(photo.content),
                           std::filesystem::hash_value(photo.path), photo.online, photo.identity, member.names,
                           member.isCutShort, member.mayBeDamaged, qToUnderlying(group.relationOf(index++)),
                           qToUnderlying(member.choice.kind), verdict.keeper, qToUnderlying(verdict.tier),
                           qToUnderlying(verdict.hold), std::filesystem::hash_value(member.place->keptFolder),
                           member.place->isProtected, member.place->companionsOf(photo.path).sidecars.size());
    }
    fingerprint += times * shown;
}

} // namespace tinct
