#include "core/library/duplicates/Removal.h"

#include "core/base/Error.h"

#include <algorithm>
#include <map>

namespace tinct {

Removal removalOf(const PhotoGroup& group, std::size_t member, std::size_t keeper)
{
    return {group.members[member].photo, group.members[keeper].photo, group.relationOf(member, keeper)};
}

std::vector<Removal> redundantIn(std::vector<PhotoGroup> groups)
{
    std::vector<Removal> removals;
    for (PhotoGroup& group : groups) {
        for (std::size_t member = 0; member < group.members.size(); ++member) {
            if (group.isRedundant(member)) {
                removals.push_back(removalOf(group, member));
            }
        }
        group = {};
    }
    return removals;
}

std::vector<Removal> removalsOf(std::span<const Photo> named, std::span<const PhotoGroup> groups)
{
    std::map<FileId, Path> pending;
    for (const Photo& photo : named) {
        pending.emplace(photo.id, photo.path);
    }
    std::vector<Removal> removals;
    for (const PhotoGroup& group : groups) {
        const auto stays = [&](const GroupMember& member) { return !pending.contains(member.photo.id); };
        const std::size_t keeper = std::ranges::find_if(group.members, stays) - group.members.begin();
        if (keeper == group.members.size()) {
            throw Error(QObject::tr("That would remove %1 and all its duplicates. Leave one out.")
                            .arg(toText(group.members[0].photo.path)));
        }
        for (std::size_t member = 0; member < group.members.size(); ++member) {
            if (pending.erase(group.members[member].photo.id) > 0) {
                removals.push_back(removalOf(group, member, keeper));
            }
        }
    }
    if (!pending.empty()) {
        throw Error(QObject::tr("%1 has no duplicate, so nothing was moved.").arg(toText(pending.begin()->second)));
    }
    return removals;
}

} // namespace tinct
