#include "core/library/cleanup/Removal.h"

#include "core/base/Error.h"
#include "core/library/cleanup/Policy.h"

#include <QLocale>

#include <algorithm>
#include <map>
#include <set>

namespace tinct {
namespace {

struct FolderRemovals {
    qint64 files = 0;
    std::set<std::string> sidecars;
    std::map<std::pair<Path, bool>, qint64> keepers; ///< By their folder, and by whether that is on another disk.
};

template <typename IsWanted>
std::vector<Removal> removalsWhere(std::span<const PhotoGroup> groups, IsWanted isWanted)
{
    std::vector<Removal> removals;
    for (const PhotoGroup& group : groups) {
        for (std::size_t member = 0; member < group.members.size(); ++member) {
            if (group.members[member].isMarked() && isWanted(group, member)) {
                removals.push_back(removalOf(group, member));
            }
        }
    }
    return removals;
}

/// Replaces the choices in a group by marks on just the named members.
void markOnly(PhotoGroup& group, const std::map<FileId, Path>& named)
{
    const auto stays = [&](const GroupMember& member) { return !named.contains(member.photo.id); };
    const auto keeper = stays(group.members[group.keeper])
                          ? group.members.begin() + static_cast<std::ptrdiff_t>(group.keeper)
                          : std::ranges::find_if(group.members, stays);
    if (keeper == group.members.end()) {
        throw Error(QObject::tr("That would remove %1 and all its duplicates. Leave one out.")
                        .arg(toText(group.members[0].photo.path)));
    }
    for (GroupMember& member : group.members) {
        member.choice = stays(member) ? Choice{Choice::Kind::Stay} : Choice{Choice::Kind::Remove, keeper->photo.hash};
    }
    keeper->choice = {Choice::Kind::Keeper};
    applyPolicy(group);
}

} // namespace

Removal removalOf(const PhotoGroup& group, std::size_t member)
{
    const GroupMember& own = group.members[member];
    const GroupMember& kept = group.members[own.verdict.keeper];
    return {own.photo,
            kept.photo,
            group.relationBetween(member, own.verdict.keeper),
            own.verdict.tier,
            own.place->companionsOf(own.photo.path).sidecars,
            own.place->disk != kept.place->disk};
}

std::vector<Removal> removalsIn(std::span<const PhotoGroup> groups)
{
    return removalsWhere(groups, [](const PhotoGroup&, std::size_t) { return true; });
}

std::vector<Removal> provenRemovalsIn(std::span<const PhotoGroup> groups, bool withSmallerCopies)
{
    return removalsWhere(groups, [=](const PhotoGroup& group, std::size_t member) {
        const Tier tier = group.members[member].verdict.tier;
        return tier == Tier::Identical || (tier == Tier::SmallerCopy && withSmallerCopies);
    });
}

std::vector<Removal> removalsOf(std::span<const Photo> named, std::vector<PhotoGroup> groups)
{
    std::map<FileId, Path> pending;
    for (const Photo& photo : named) {
        pending.emplace(photo.id, photo.path);
    }
    const auto isNamed = [&](const GroupMember& member) { return pending.contains(member.photo.id); };
    std::erase_if(groups, [&](const PhotoGroup& group) { return std::ranges::none_of(group.members, isNamed); });
    for (PhotoGroup& group : groups) {
        markOnly(group, pending);
        for (const GroupMember& member : group.members) {
            if (pending.erase(member.photo.id) > 0 && !member.isMarked()) {
                throw Error(QObject::tr("%1 has to stay, so nothing was moved. %2")
                                .arg(toText(member.photo.path), explanation(member.verdict.hold)));
            }
        }
    }
    if (!pending.empty()) {
        throw Error(QObject::tr("%1 has no duplicate, so nothing was moved.").arg(toText(pending.begin()->second)));
    }
    return removalsIn(groups);
}

QStringList describeByFolder(std::span<const Removal> removals)
{
    std::map<Path, FolderRemovals> byPath;
    for (const Removal& removal : removals) {
        FolderRemovals& from = byPath[removal.photo.path.parent_path()];
        ++from.files;
        from.sidecars.insert(removal.sidecars.begin(), removal.sidecars.end());
        ++from.keepers[{removal.keeper.path.parent_path(), removal.isKeeperOnOtherDisk}];
    }
    std::vector<std::pair<Path, FolderRemovals>> folders(byPath.begin(), byPath.end());
    std::ranges::stable_sort(folders, std::greater(), [](const auto& entry) { return entry.second.files; });

    QStringList lines;
    for (const auto& [folder, from] : folders) {
        const QString files = from.files == 1 ? QObject::tr("1 file") : QObject::tr("%L1 files").arg(from.files);
        lines << QObject::tr("%1 from %2").arg(files, toText(folder));
        for (const auto& [place, count] : from.keepers) {
            const auto& [keeperFolder, isOnOtherDisk] = place;
            const QString where = keeperFolder == folder ? QObject::tr("the same folder") : toText(keeperFolder);
            lines << (isOnOtherDisk ? QObject::tr("    %1 kept on another disk, in %2")
                                    : QObject::tr("    %1 kept in %2"))
                         .arg(QLocale().toString(count), where);
        }
        for (const std::string& sidecar : from.sidecars) {
            lines << QObject::tr("    Its companion goes too: %1").arg(toText(sidecar));
        }
    }
    return lines;
}

} // namespace tinct
