#include "ui/duplicates/Review.h"

#include <QHashFunctions>

#include <algorithm>

namespace tinct {

void Review::Totals::add(int times, const PhotoGroup& group, std::size_t keeper,
                         const std::function<bool(std::size_t)>& isMarked)
{
    for (std::size_t member = 0; member < group.members.size(); ++member) {
        marked += isMarked(member) ? times : 0;
    }
    markedBytes += times * group.bytesFreedBy(isMarked);
    reclaimableBytes += times * group.reclaimableBytes(keeper);
}

Review::Review(std::vector<PhotoGroup> found, std::optional<std::vector<FileId>> passing)
    : groups(std::move(found))
{
    if (passing) {
        std::ranges::sort(*passing);
        const auto passes = [&](const GroupMember& member) {
            return std::ranges::binary_search(*passing, member.photo.id);
        };
        std::erase_if(groups, [&](const PhotoGroup& group) { return std::ranges::none_of(group.members, passes); });
        for (const PhotoGroup& group : groups) {
            for (const GroupMember& member : group.members) {
                if (!passes(member)) {
                    m_filteredOut.push_back(member.photo.id);
                }
            }
        }
        std::ranges::sort(m_filteredOut);
    }
    for (const PhotoGroup& group : groups) {
        count(1, group);
    }
}

bool Review::suggests(const PhotoGroup& group, std::size_t member, std::size_t keeper) const
{
    return canMark(group, member, keeper) && group.isRedundant(member, keeper)
        && !std::ranges::binary_search(m_filteredOut, group.members[member].photo.id);
}

void Review::remove(std::size_t group)
{
    count(-1, groups[group]);
    groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(group));
}

/// The fingerprint is a sum, so that a group can be taken out of it. What is in the groups decides their order.
void Review::count(int times, const PhotoGroup& group)
{
    const auto isSuggested = [&](std::size_t member) { return suggests(group, member, 0); };
    suggested.add(times, group, 0, isSuggested);
    std::size_t shown = qHash(group.reason, qToUnderlying(group.kind));
    for (std::size_t index = 0; const GroupMember& member : group.members) {
        const Photo& photo = member.photo;
        shown =
            qHashMulti(shown, qToUnderlying(photo.id), qToUnderlying(photo.content),
                       std::filesystem::hash_value(photo.path), photo.online, photo.identity, photo.info.mayHoldMore,
                       member.names, qToUnderlying(group.relationOf(index)), isSuggested(index));
        ++index;
    }
    fingerprint += times * shown;
}

bool canMark(const PhotoGroup& group, std::size_t member, std::size_t keeper)
{
    const GroupMember& candidate = group.members[member];
    const GroupMember& kept = group.members[keeper];
    return member != keeper && candidate.photo.online && kept.photo.online
        && (candidate.file != kept.file || candidate.isSymbolicLink);
}

} // namespace tinct
