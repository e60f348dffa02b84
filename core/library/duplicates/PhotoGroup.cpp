#include "core/library/duplicates/PhotoGroup.h"

#include <QObject>

#include <algorithm>
#include <map>

namespace tinct {

QString PhotoGroup::keeperReason() const
{
    return members[keeper].choice.kind == Choice::Kind::Keeper ? QObject::tr("Your choice") : reason;
}

Relation PhotoGroup::relationBetween(std::size_t first, std::size_t second) const
{
    const GroupMember& one = members[first];
    const GroupMember& other = members[second];
    return one.photo.hash == other.photo.hash ? Relation::Identical
         : one.version == other.version       ? Relation::Copy
         : one.family == other.family         ? Relation::Edit
                                              : Relation::SameScene;
}

Relation PhotoGroup::relationOf(std::size_t member) const
{
    if (member != keeper) {
        return relationBetween(member, keeper);
    }
    Relation closest = Relation::SameScene;
    for (std::size_t other = 0; other < members.size(); ++other) {
        closest = other == keeper ? closest : std::min(closest, relationBetween(other, keeper));
    }
    return closest;
}

QString PhotoGroup::describe(std::size_t member) const
{
    const GroupMember& own = members[member];
    const GroupMember& kept = members[own.verdict.keeper];
    const Relation relation = relationBetween(member, own.verdict.keeper);
    if (own.file == kept.file) {
        return QObject::tr("Link to the same file");
    }
    if (relation == Relation::Identical) {
        return kept.photo.hash == members[keeper].photo.hash
                 ? displayName(relation)
                 : QObject::tr("Identical to %1").arg(toText(kept.photo.path.filename()).simplified());
    }
    if (kind == Kind::RawPair) {
        return own.photo.info.format == "RAW" ? QObject::tr("RAW of the pair") : QObject::tr("Developed from the RAW");
    }
    if (own.isDamaged()) {
        return QObject::tr("Damaged or cut short");
    }
    if (own.mayBeDamaged && kept.mayBeDamaged) {
        return QObject::tr("Possible damage");
    }
    if (own.verdict.tier == Tier::SmallerCopy) {
        return QObject::tr("Smaller copy");
    }
    return relation == Relation::SameScene ? QObject::tr("Another shot") : displayName(relation);
}

std::int64_t PhotoGroup::bytesFreedBy(const std::function<bool(const GroupMember&)>& isRemoved) const
{
    std::map<std::size_t, std::size_t> removedNames;
    std::int64_t bytes = 0;
    for (const GroupMember& member : members) {
        if (isRemoved(member) && !member.isSymbolicLink && ++removedNames[member.file] == member.names) {
            bytes += member.photo.bytes;
        }
    }
    return bytes;
}

std::int64_t PhotoGroup::reclaimableBytes() const
{
    return bytesFreedBy([&](const GroupMember& member) { return member.file != members[keeper].file; });
}

} // namespace tinct
