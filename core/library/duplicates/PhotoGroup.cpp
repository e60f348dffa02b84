#include "core/library/duplicates/PhotoGroup.h"

#include <QObject>

#include <algorithm>
#include <map>

namespace tinct {
namespace {

Relation relationBetween(const GroupMember& first, const GroupMember& second)
{
    return first.photo.hash == second.photo.hash ? Relation::Identical
         : first.version == second.version       ? Relation::Copy
         : first.family == second.family         ? Relation::Edit
                                                 : Relation::SameScene;
}

} // namespace

Relation PhotoGroup::relationOf(std::size_t member, std::size_t keeper) const
{
    if (member != keeper) {
        return relationBetween(members[member], members[keeper]);
    }
    Relation closest = Relation::SameScene;
    for (std::size_t other = 0; other < members.size(); ++other) {
        closest = other == keeper ? closest : std::min(closest, relationOf(other, keeper));
    }
    return closest;
}

QString PhotoGroup::describe(std::size_t member, std::size_t keeper) const
{
    if (members[member].file == members[keeper].file) {
        return QObject::tr("Link to the same file");
    }
    if (kind == Kind::RawPair) {
        return members[member].photo.info.format == "RAW" ? QObject::tr("RAW of the pair")
                                                          : QObject::tr("Developed from the RAW");
    }
    const Relation relation = relationOf(member, keeper);
    if (relation == Relation::Copy && members[member].photo.info.mayHoldMore) {
        return QObject::tr("Copy, may hold more");
    }
    return relation == Relation::SameScene ? QObject::tr("Another shot") : displayName(relation);
}

bool PhotoGroup::isRedundant(std::size_t member, std::size_t keeper) const
{
    const GroupMember& candidate = members[member];
    const Photo& kept = members[keeper].photo;
    const Relation relation = relationBetween(candidate, members[keeper]);
    return member != keeper && candidate.photo.online && kept.online && relation == Relation::Identical
        && !candidate.isSymbolicLink && candidate.names == 1 && !candidate.isLinkedTo && !candidate.isWantedTwice;
}

std::int64_t PhotoGroup::bytesFreedBy(const std::function<bool(std::size_t)>& isRemoved) const
{
    std::map<std::size_t, std::size_t> removedNames;
    std::int64_t bytes = 0;
    for (std::size_t index = 0; const GroupMember& member : members) {
        if (isRemoved(index++) && !member.isSymbolicLink && ++removedNames[member.file] == member.names) {
            bytes += member.photo.bytes;
        }
    }
    return bytes;
}

std::int64_t PhotoGroup::reclaimableBytes(std::size_t keeper) const
{
    return bytesFreedBy([&](std::size_t member) { return members[member].file != members[keeper].file; });
}

} // namespace tinct
