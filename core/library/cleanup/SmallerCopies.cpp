#include "core/library/cleanup/SmallerCopies.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/library/cleanup/Policy.h"
#include "core/library/duplicates/ContentFiles.h"
#include "core/search/Reduction.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

namespace tinct {
namespace {

constexpr double largestSideShare = 0.85; ///< Of the keeper's sides, for a copy to have clearly fewer pixels.
constexpr std::size_t mostKeepersTried = 3;

bool isClearlySmaller(const Photo& copy, const Photo& keeper)
{
    return copy.info.size.width() <= largestSideShare * keeper.info.size.width()
        && hasShapeOf(copy.info.size, keeper.info.size);
}

bool isSound(const GroupMember& member)
{
    return !member.isDamaged() && !member.mayBeDamaged;
}

bool isOpenToMarking(const GroupMember& member)
{
    return member.verdict.isMarkable && !member.isMarked() && member.choice.kind != Choice::Kind::Stay
        && member.passesFilter && !member.isWantedTwice && isSound(member);
}

/// The members that could stand in for one, with a different content each: its fellow copies first, and then the edits.
std::vector<const GroupMember*> possibleKeepers(const PhotoGroup& group, const GroupMember& member)
{
    std::vector<const GroupMember*> keepers;
    for (const bool isFellowCopy : {true, false}) {
        for (const GroupMember& other : group.members) {
            if ((other.version == member.version) == isFellowCopy && keepers.size() < mostKeepersTried
                && isClearlySmaller(member.photo, other.photo) && !other.isMarked() && isSound(other)
                && (keepers.empty() || keepers.back()->photo.hash != other.photo.hash)
                && reservationBetween(member, other) == Hold::None) {
                keepers.push_back(&other);
            }
        }
    }
    return keepers;
}

QString topicsOf(const std::vector<Holding>& holdings)
{
    QStringList topics;
    for (const Holding& holding : holdings) {
        topics << holding.topic;
    }
    topics.removeDuplicates();
    return topics.join(QStringLiteral(", "));
}

/// Examines pairs, and holds the last keeper's pixels for its next copy.
class Examiner {
public:
    Examiner(Library& library, const Job& job)
        : m_library(library)
        , m_job(job)
    {
    }

    const QString& doubtAbout(const Photo& copy, const Photo& keeper)
    {
        const auto [known, isNew] = m_doubts.try_emplace({copy.hash, keeper.hash});
        try {
            known->second = isNew ? examine(copy, keeper) : known->second;
        } catch (const Error& error) {
            known->second = messageOf(error);
        }
        return known->second;
    }

private:
    QString examine(const Photo& copy, const Photo& keeper)
    {
        if (!isClearlySmaller(copy, keeper)) {
            return QObject::tr("It is not a clearly smaller picture of the same shape.");
        }
        if (std::max(keeper.info.size.width(), keeper.info.size.height()) > longestFullSide) {
            return QObject::tr("The keeper is too large to be compared in full.");
        }
        const Inventory own = inventoryAsIndexed(m_library, copy, m_job);
        const Inventory kept = inventoryAsIndexed(m_library, keeper, m_job);
        if (const std::vector<Holding> more = holdingsBeyond(own, kept); !more.empty()) {
            return QObject::tr("It holds what the keeper lacks: %1.").arg(topicsOf(more));
        }
        if (own.originality > kept.originality && own.hasDescribedSize && !kept.hasDescribedSize) {
            return QObject::tr("It looks more like the camera's own file than the keeper does.");
        }

        const Picture small = readInFull(m_library, copy, m_job);
        if (m_keeperHash != keeper.hash) {
            m_keeper = {};
            m_keeperHash = {};
            m_keeper = readInFull(m_library, keeper, m_job);
            m_keeperHash = keeper.hash;
        }
        if (!small.info.warning.isEmpty() || !m_keeper.info.warning.isEmpty()) {
            return QObject::tr("It or the keeper is damaged.");
        }
        switch (checkReduction({small.pixels, own.compression}, {m_keeper.pixels, kept.compression})) {
        case Reduction::Differs:
            return QObject::tr("It differs from the keeper by more than its compression explains.");
        case Reduction::NoMoreDetail:
            return QObject::tr("The keeper has no more detail than it has, and may be an enlargement.");
        case Reduction::Proven:
            break;
        }
        return {};
    }

    Library& m_library;
    const Job& m_job;
    std::map<std::pair<ContentHash, ContentHash>, QString> m_doubts;
    std::optional<ContentHash> m_keeperHash;
    Picture m_keeper;
};

/// Goes from the largest member down, so that none is proven against a keeper which is marked afterwards.
SmallerCopiesReport markInGroup(Library& library, PhotoGroup& group, const Job& job)
{
    std::vector<std::size_t> order(group.members.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return group.members[index].pixels(); });

    SmallerCopiesReport report;
    Examiner examiner(library, job);
    for (const std::size_t index : order) {
        GroupMember& member = group.members[index];
        const auto keepers =
            isOpenToMarking(member) ? possibleKeepers(group, member) : std::vector<const GroupMember*>();
        const auto proven = std::ranges::find_if(keepers, [&](const GroupMember* keeper) {
            return examiner.doubtAbout(member.photo, keeper->photo).isEmpty();
        });
        if (proven != keepers.end()) {
            // Its marked twins are proven with it. They would else be left without the twin that they are marked for.
            for (GroupMember& twin : group.members) {
                if (&twin == &member || (twin.verdict.tier == Tier::Identical && twin.verdict.keeper == index)) {
                    twin.choice = {Choice::Kind::SmallerCopy, (*proven)->photo.hash};
                    report.marks.push_back({twin.photo.hash, twin.photo.path, twin.photo.identity, twin.choice});
                }
            }
            applyPolicy(group);
        } else if (!keepers.empty()) {
            report.doubts.push_back({member.photo.path, examiner.doubtAbout(member.photo, keepers.front()->photo)});
        }
    }
    return report;
}

/// The places of a marked file and of its keeper.
using Direction = std::pair<const Place*, const Place*>;

Direction directionOf(const PhotoGroup& group, const GroupMember& member)
{
    return {member.place.get(), group.members[member.verdict.keeper].place.get()};
}

/// Each of two folders may hold smaller copies of the other's photos. One of them stays whole all the same: the one
/// that holds the keepers of other marks, or else the better place. Returns the files whose marks were taken back.
std::set<Path> keepOneSideWhole(std::span<PhotoGroup> groups)
{
    std::map<Direction, bool> isFirm; // For each direction in which files go, whether any is more than a smaller copy.
    for (const PhotoGroup& group : groups) {
        for (const GroupMember& member : group.members | std::views::filter(&GroupMember::isMarked)) {
            isFirm[directionOf(group, member)] |= member.verdict.tier != Tier::SmallerCopy;
        }
    }
    std::set<Path> unmarked;
    for (PhotoGroup& group : groups) {
        const std::size_t before = unmarked.size();
        for (GroupMember& member : group.members) {
            const auto [from, to] = directionOf(group, member);
            const auto opposite = isFirm.find({to, from});
            if (member.verdict.tier == Tier::SmallerCopy && opposite != isFirm.end() && from != to
                && (opposite->second || (!isFirm[{from, to}] && isBetterPlace(*from, *to)))) {
                member.choice = {};
                unmarked.insert(member.photo.path);
            }
        }
        if (unmarked.size() > before) {
            applyPolicy(group);
        }
    }
    return unmarked;
}

} // namespace

QString doubtAboutSmallerCopy(Library& library, const Photo& copy, const Photo& keeper, const Job& job)
{
    return Examiner(library, job).doubtAbout(copy, keeper);
}

bool mayHaveSmallerCopies(const PhotoGroup& group)
{
    const GroupMember& largest = *std::ranges::max_element(group.members, {}, &GroupMember::pixels);
    return group.kind == PhotoGroup::Kind::Duplicates
        && std::ranges::any_of(group.members, [&](const GroupMember& member) {
               return member.pixels() < largest.pixels() && isOpenToMarking(member)
                   && !possibleKeepers(group, member).empty();
           });
}

SmallerCopiesReport markSmallerCopies(Library& library, std::span<PhotoGroup> groups, const Job& job)
{
    std::vector<PhotoGroup*> promising;
    for (PhotoGroup& group : groups) {
        if (mayHaveSmallerCopies(group)) {
            promising.push_back(&group);
        }
    }
    std::vector<SmallerCopiesReport> reports(promising.size());
    parallelFor(promising.size(), job, QObject::tr("Checking smaller copies"),
                [&](std::size_t i) { reports[i] = markInGroup(library, *promising[i], {job.stop}); });

    SmallerCopiesReport all;
    for (SmallerCopiesReport& report : reports) {
        std::ranges::move(report.marks, std::back_inserter(all.marks));
        std::ranges::move(report.doubts, std::back_inserter(all.doubts));
    }
    const std::set<Path> unmarked = keepOneSideWhole(groups);
    std::erase_if(all.marks, [&](const FileChoice& mark) { return unmarked.contains(mark.path); });
    for (const Path& path : unmarked) {
        all.doubts.push_back(
            {path, QObject::tr("Its folder stays whole, since it holds the keepers of its keeper's folder.")});
    }
    return all;
}

} // namespace tinct
