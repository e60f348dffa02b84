#include "core/library/cleanup/Policy.h"

#include <QObject>

#include <algorithm>

namespace tinct {
namespace {

using Kind = Choice::Kind;

bool isInside(const Place& place, const Path& folder)
{
    return !folder.empty() && isWithin(place.directory, folder);
}

/// Whether a rule says that files in `keeper` are kept rather than those in `file`.
bool isPreferredByRule(const Place& keeper, const Place& file)
{
    return !keeper.keptFolder.empty() && !isInside(file, keeper.keptFolder)
        && (file.keptFolder.empty() || isWithin(keeper.keptFolder, file.keptFolder));
}

Hold reservationOfPlaces(const GroupMember& member, const GroupMember& keeper)
{
    const Place& from = *member.place;
    const Place& to = *keeper.place;
    if (isPreferredByRule(to, from)) {
        return Hold::None;
    }
    if (from.disk != to.disk) {
        return Hold::OtherDisk;
    }
    if (from.directory == to.directory || member.isPartialDownload || keeper.choice.kind == Kind::Keeper) {
        return Hold::None;
    }
    if (from.keptFolder != to.keptFolder) {
        return Hold::KeptFolder;
    }
    if (to.signs > from.signs) {
        return Hold::BetterFolder;
    }
    const bool isSpare = !from.spareFolder.empty() && !isInside(to, from.spareFolder);
    return isSpare || member.photo.hash != keeper.photo.hash ? Hold::None : Hold::TwoAlbums;
}

/// Gives verdicts to the members of one group. Marks that the user made come first, so that no file is marked at first
/// on the strength of a twin which is about to go.
class Judge {
public:
    explicit Judge(PhotoGroup& group)
        : m_group(group)
        , m_members(group.members)
    {
    }

    void run()
    {
        const auto isChosen = [](const GroupMember& member) { return member.choice.kind == Kind::Keeper; };
        const auto chosen = std::ranges::find_if(m_members, isChosen);
        m_group.keeper = chosen == m_members.end() ? 0 : chosen - m_members.begin();
        addStayer(m_group.keeper, Hold::IsKeeper);

        // The members come best first, so a file meets all twins that could be its keeper.
        std::vector<std::size_t> wanted;
        for (std::size_t index = 0; index < m_members.size(); ++index) {
            if (index == m_group.keeper) {
                continue;
            }
            if (isWantedGone(m_members[index])) {
                wanted.push_back(index);
            } else {
                judgeUnchosen(index);
            }
        }
        for (const std::size_t index : wanted) {
            judgeChosen(index);
        }
    }

private:
    /// The staying files of one content that a file is held against: the best few, and the latest, which is the best
    /// of the file's own directory if that has one. This bounds the work for a picture that is in thousands of albums.
    static constexpr std::size_t mostStayers = 16;

    [[nodiscard]] bool isWantedGone(const GroupMember& member) const
    {
        return (member.choice.kind == Kind::Remove && member.choice.keeper == m_members[m_group.keeper].photo.hash)
            || (member.choice.kind == Kind::SmallerCopy && member.passesFilter);
    }

    void judgeUnchosen(std::size_t index)
    {
        const GroupMember& member = m_members[index];
        const auto [twin, hold] = bestKeeper(member, member.photo.hash, reservationBetween);
        if (hold != Hold::None) {
            addStayer(index, hold);
        } else if (member.choice.kind == Kind::Stay || member.isWantedTwice || !member.passesFilter) {
            addStayer(index, member.passesFilter ? Hold::Unmarked : Hold::FilteredOut);
        } else {
            m_members[index].verdict = {.keeper = twin, .tier = Tier::Identical, .isMarkable = true};
        }
    }

    void judgeChosen(std::size_t index)
    {
        GroupMember& member = m_members[index];
        const bool isByHand = member.choice.kind == Kind::Remove;
        const auto objection = isByHand ? barrierBetween : reservationBetween;
        for (const ContentHash hash : {member.photo.hash, member.choice.keeper}) {
            if (const auto [keeper, hold] = bestKeeper(member, hash, objection); hold == Hold::None) {
                const bool isTwin = hash == member.photo.hash;
                const bool needsHand = isByHand && (!isTwin || reservationBetween(member, m_members[keeper]) != hold);
                member.verdict = {.keeper = keeper,
                                  .tier = needsHand ? Tier::ByHand
                                        : isTwin    ? Tier::Identical
                                                    : Tier::SmallerCopy,
                                  .isMarkable = true};
                return;
            }
        }
        judgeUnchosen(index);
    }

    /// The first staying file with these bytes that `objection` has nothing against, or else what it has against the
    /// best of them.
    [[nodiscard]] std::pair<std::size_t, Hold> bestKeeper(const GroupMember& member, ContentHash hash,
                                                          Hold (*objection)(const GroupMember&, const GroupMember&))
    {
        const std::vector<std::size_t>& stayers = m_stayers[hash];
        for (const std::size_t stayer : stayers) {
            if (objection(member, m_members[stayer]) == Hold::None) {
                return {stayer, Hold::None};
            }
        }
        return stayers.empty() ? std::pair(m_group.keeper, Hold::NotIdentical)
                               : std::pair(stayers.front(), objection(member, m_members[stayers.front()]));
    }

    void addStayer(std::size_t index, Hold hold)
    {
        GroupMember& member = m_members[index];
        member.verdict = {.keeper = m_group.keeper, .hold = hold};
        if (index != m_group.keeper) {
            const auto [twin, twinBarrier] = bestKeeper(member, member.photo.hash, barrierBetween);
            const Hold barrier = bestKeeper(member, m_members[m_group.keeper].photo.hash, barrierBetween).second;
            member.verdict.keeper = twin;
            member.verdict.isMarkable = twinBarrier == Hold::None || barrier == Hold::None;
            member.verdict.hold = member.verdict.isMarkable ? hold : barrier;
        }
        std::vector<std::size_t>& stayers = m_stayers[member.photo.hash];
        stayers.resize(std::min(stayers.size(), mostStayers - 1));
        stayers.push_back(index);
    }

    PhotoGroup& m_group;
    std::vector<GroupMember>& m_members;
    std::map<ContentHash, std::vector<std::size_t>> m_stayers;
};

struct Wording {
    const char* name;
    const char* explanation;
};

Wording wordingOf(Hold hold)
{
    switch (hold) {
    case Hold::None:
    case Hold::IsKeeper:
    case Hold::NotIdentical:
        break;
    case Hold::Offline:
        return {QT_TR_NOOP("Offline"), QT_TR_NOOP("It or its keeper is offline or gone.")};
    case Hold::SameFile:
        return {"", QT_TR_NOOP("It is the same file as the one to keep.")};
    case Hold::Managed:
        return {QT_TR_NOOP("Another program's"),
                QT_TR_NOOP("It is in another program's library or under version control, so Tinct never removes it.")};
    case Hold::Protected:
        return {QT_TR_NOOP("Protected folder"), QT_TR_NOOP("Its folder has the rule “Never remove from this folder”.")};
    case Hold::UnsafeKeeper:
        return {QT_TR_NOOP("Keeper may not last"),
                QT_TR_NOOP("The one to keep is a link, or is in a cache, an unfinished download, another program's "
                           "library or under version control, where it may not last.")};
    case Hold::Partner:
        return {QT_TR_NOOP("Half of a pair"),
                QT_TR_NOOP("It belongs with a RAW file or another photo beside it, and they only go together.")};
    case Hold::Link:
        return {QT_TR_NOOP("Linked"), QT_TR_NOOP("It is a link, or has other names, so removing it frees no space.")};
    case Hold::Companions:
        return {QT_TR_NOOP("Has companions"),
                QT_TR_NOOP("Other files belong with it. If you mark it, its sidecars and clip go with it.")};
    case Hold::OtherDisk:
        return {QT_TR_NOOP("On another disk"),
                QT_TR_NOOP("Its keeper is on another disk, so it may be a backup. Mark it, or choose “Keep from this "
                           "folder” for the keeper.")};
    case Hold::KeptFolder:
        return {QT_TR_NOOP("Kept folder"), QT_TR_NOOP("Its folder has the rule “Keep from this folder”.")};
    case Hold::BetterFolder:
        return {QT_TR_NOOP("In the better folder"), QT_TR_NOOP("Its keeper is only in a backup or download folder.")};
    case Hold::TwoAlbums:
        return {QT_TR_NOOP("Two albums?"),
                QT_TR_NOOP("The two folders may be two albums. Mark it, or choose “Keep from this folder” for one.")};
    case Hold::Unmarked:
        return {"", QT_TR_NOOP("You chose to keep it.")};
    case Hold::FilteredOut:
        return {QT_TR_NOOP("Outside the filter"), QT_TR_NOOP("It is outside the chosen folder or filter.")};
    }
    return {"", ""};
}

} // namespace

Hold barrierBetween(const GroupMember& file, const GroupMember& keeper)
{
    const Place& from = *file.place;
    const Place& to = *keeper.place;
    if (!file.photo.online || !keeper.photo.online || !from.isReadable || !to.isReadable) {
        return Hold::Offline;
    }
    if (file.file == keeper.file && !file.isSymbolicLink) {
        return Hold::SameFile;
    }
    if (!from.managedFolder.empty()) {
        return Hold::Managed;
    }
    if (from.isProtected) {
        return Hold::Protected;
    }
    if (keeper.isSymbolicLink || keeper.isPartialDownload
        || (!to.unsafeFolder.empty() && !isInside(from, to.unsafeFolder))) {
        return Hold::UnsafeKeeper;
    }
    const auto isKeeper = [&](const std::string& partner) {
        return (from.directory / partner).lexically_normal() == to.directory / keeper.photo.path.filename();
    };
    return std::ranges::any_of(from.companionsOf(file.photo.path).partners, isKeeper) ? Hold::Partner : Hold::None;
}

Hold reservationBetween(const GroupMember& file, const GroupMember& keeper)
{
    if (const Hold barrier = barrierBetween(file, keeper); barrier != Hold::None) {
        return barrier;
    }
    if (file.isSymbolicLink || file.names > 1 || file.isLinkedTo) {
        return Hold::Link;
    }
    return file.place->companionsOf(file.photo.path).isEmpty() ? reservationOfPlaces(file, keeper) : Hold::Companions;
}

void applyPolicy(PhotoGroup& group)
{
    Judge(group).run();
}

void setMarked(PhotoGroup& group, std::size_t member, bool isMarked)
{
    group.members[member].choice =
        isMarked ? Choice{Kind::Remove, group.members[group.keeper].photo.hash} : Choice{Kind::Stay};
    applyPolicy(group);
}

void setKeeper(PhotoGroup& group, std::size_t member)
{
    for (GroupMember& other : group.members) { // The marks were made with the old keeper in mind.
        other.choice = other.choice.kind == Kind::Stay ? other.choice : Choice();
    }
    group.members[member].choice = {Kind::Keeper};
    applyPolicy(group);
}

void resetMarks(PhotoGroup& group, bool marksIdentical)
{
    if (marksIdentical) {
        for (GroupMember& member : group.members) {
            member.choice = member.choice.kind == Kind::Keeper ? member.choice : Choice();
        }
        applyPolicy(group);
        return;
    }
    // A file that is unmarked may become the keeper of a twin, which is then marked in its turn.
    while (std::ranges::any_of(group.members, &GroupMember::isMarked)) {
        for (GroupMember& member : group.members) {
            if (member.isMarked()) { // A smaller copy is not made to stay, so that it can be marked as one again.
                member.choice = {member.choice.kind == Kind::SmallerCopy ? Kind::None : Kind::Stay};
            }
        }
        applyPolicy(group);
    }
}

QString displayName(Hold hold)
{
    return QObject::tr(wordingOf(hold).name);
}

QString explanation(Hold hold)
{
    return QObject::tr(wordingOf(hold).explanation);
}

QString noteOn(const PhotoGroup& group, std::size_t member)
{
    const GroupMember& own = group.members[member];
    const GroupMember& kept = group.members[own.verdict.keeper];
    QString damage;
    if (own.photo.hash != kept.photo.hash && own.mayBeDamaged && kept.mayBeDamaged) {
        damage =
            QObject::tr("Possible damage: it is as long as the keeper, but a few bytes of its picture differ. Either "
                        "may be the intact one, so compare them closely.");
    } else if (own.isDamaged() && !kept.isDamaged()) {
        damage = QObject::tr("It is damaged or cut short, and the keeper is whole.");
    }
    return (damage + u' ' + explanation(own.verdict.hold)).trimmed();
}

} // namespace tinct
