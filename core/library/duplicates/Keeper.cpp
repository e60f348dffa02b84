#include "core/library/duplicates/Keeper.h"

#include "core/imaging/Inventory.h"
#include "core/library/cleanup/PlaceNames.h"

#include <QObject>

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace tinct {
namespace {

/// A whole picture beats a crop or a framing of it, unless that has this many times the pixels.
constexpr int wholeAdvantage = 4;

/// The files with the same bytes, the best one first.
using Twins = std::vector<const GroupMember*>;

/// What decides between identical files before their folders do, and what decides within one folder.
auto standingOf(const GroupMember& member)
{
    return std::tuple(!member.photo.online, member.isSymbolicLink, member.isPartialDownload);
}

auto standingInFolder(const GroupMember& member)
{
    const Path name = member.photo.path.filename();
    return std::tuple(member.place->companionsOf(name).isEmpty(), !member.isLinkedTo && member.names == 1,
                      -nameMerit(name), name.native().size(), name);
}

bool isBetterTwin(const GroupMember* first, const GroupMember* second)
{
    if (standingOf(*first) != standingOf(*second)) {
        return standingOf(*first) < standingOf(*second);
    }
    return first->place->directory != second->place->directory ? isBetterPlace(*first->place, *second->place)
                                                               : standingInFolder(*first) < standingInFolder(*second);
}

QString reasonAmongTwins(const GroupMember& best, const GroupMember& next)
{
    const Place& place = *best.place;
    const std::array<std::pair<bool, const char*>, 10> reasons{{
        {best.photo.online != next.photo.online, QT_TR_NOOP("On a disk that is connected")},
        {best.isSymbolicLink != next.isSymbolicLink, QT_TR_NOOP("The real file, not a link")},
        {best.isPartialDownload != next.isPartialDownload, QT_TR_NOOP("A finished download")},
        {place.signs.unsafe != next.place->signs.unsafe, QT_TR_NOOP("In a folder of your own")},
        {place.keptFolder != next.place->keptFolder, QT_TR_NOOP("By your folder rule")},
        {place.signs != next.place->signs, QT_TR_NOOP("In the better folder")},
        {place.isProtected != next.place->isProtected, QT_TR_NOOP("In a protected folder")},
        {place.directory != next.place->directory, QT_TR_NOOP("First by folder")},
        {!place.companionsOf(best.photo.path).isEmpty(), QT_TR_NOOP("Has companions")},
        {best.isLinkedTo || best.names > 1, QT_TR_NOOP("Links lead to it")},
    }};
    const auto found = std::ranges::find(reasons, true, &std::pair<bool, const char*>::first);
    return found == reasons.end() ? QObject::tr("The plainer name") : QObject::tr(found->second);
}

struct Criterion {
    const char* reason;
    double (*merit)(const GroupMember&);
};

#define CRITERION(reason, merit)                                                                                       \
    Criterion                                                                                                          \
    {                                                                                                                  \
        reason, [](const GroupMember& m) { return static_cast<double>(merit); }                                        \
    }

constexpr auto undamaged = CRITERION(QT_TR_NOOP("Not damaged"), !m.isDamaged());
constexpr auto lasting = CRITERION(QT_TR_NOOP("In a folder of your own"), -m.place->signs.unsafe - m.isPartialDownload);
constexpr auto raw = CRITERION(QT_TR_NOOP("The RAW file"), m.photo.info.format == "RAW");
constexpr auto original =
    CRITERION(QT_TR_NOOP("The camera's original"), m.originality >= Inventory::likelyOriginal ? m.originality : 0);
constexpr auto pixels = CRITERION(QT_TR_NOOP("Most pixels"), m.pixels() * (m.isWhole ? wholeAdvantage : 1));
constexpr auto closest = CRITERION(QT_TR_NOOP("Closest to the camera's original"), m.originality);
constexpr auto dated = CRITERION(QT_TR_NOOP("Has the camera's date"), m.photo.info.captureTime().isValid());
constexpr auto colored = CRITERION(QT_TR_NOOP("In color"), m.isColored);
constexpr auto sharpest = CRITERION(QT_TR_NOOP("Sharpest"), m.sharpness);
constexpr auto bytes = CRITERION(QT_TR_NOOP("Largest file"), m.photo.bytes);
constexpr auto kept = CRITERION(QT_TR_NOOP("By your folder rule"), m.place->keptFolder.native().size());
constexpr auto organized =
    CRITERION(QT_TR_NOOP("In the better folder"), -m.place->signs.downloads - m.place->signs.backups);
constexpr auto oldest = CRITERION(QT_TR_NOOP("Oldest"), -m.modified);
constexpr auto name = CRITERION(QT_TR_NOOP("Shortest name"), -std::ssize(m.photo.path.filename().native()));

#undef CRITERION

// Among copies more bytes are more quality. Among edits they are not: sharpening and brightening add bytes too.
constexpr std::array amongCopies{undamaged, lasting, original, pixels, closest, dated, bytes, kept, organized, name};
constexpr std::array amongEdits{undamaged, lasting, original,  pixels, closest, dated,
                                colored,   kept,    organized, oldest, name,    bytes};
constexpr std::array amongShots{undamaged, lasting, raw, pixels, sharpest, bytes};

struct Winner {
    const GroupMember* member;
    QString reason;
};

/// The reason is the last criterion that was needed to set one apart.
Winner choose(std::vector<const GroupMember*> rivals, std::span<const Criterion> criteria)
{
    QString reason;
    for (const Criterion& criterion : criteria) {
        const auto meritOf = [&](const GroupMember* member) { return criterion.merit(*member); };
        const GroupMember* best = std::ranges::max(rivals, {}, meritOf);
        const bool isByFrame = criterion.merit == pixels.merit && std::ranges::any_of(rivals, [&](const auto* rival) {
                                   return rival->pixels() >= best->pixels() && !rival->isWhole && best->isWhole;
                               });
        if (std::erase_if(rivals, [&](const auto* rival) { return meritOf(rival) < meritOf(best); }) > 0) {
            reason = isByFrame ? QObject::tr("Neither cropped nor framed") : QObject::tr(criterion.reason);
        }
    }
    return {std::ranges::min(rivals, isBetterTwin), reason.isEmpty() ? QObject::tr("First by name") : reason};
}

Winner chooseAmongContents(const std::map<ContentHash, Twins>& contents, bool areShots)
{
    std::map<std::size_t, std::vector<const GroupMember*>> versions;
    for (const auto& [hash, twins] : contents) {
        versions[twins.front()->version].push_back(twins.front());
    }
    if (versions.size() == 1) {
        return choose(versions.begin()->second, amongCopies);
    }
    std::vector<const GroupMember*> finalists;
    for (const auto& [version, copies] : versions) {
        finalists.push_back(choose(copies, amongCopies).member);
    }
    return choose(finalists, areShots ? std::span<const Criterion>(amongShots) : amongEdits);
}

} // namespace

void suggestKeeper(PhotoGroup& group)
{
    std::map<ContentHash, Twins> byHash;
    for (const GroupMember& member : group.members) {
        byHash[member.photo.hash].push_back(&member);
    }
    std::vector<const Twins*> contents;
    for (auto& [hash, twins] : byHash) {
        std::ranges::stable_sort(twins, isBetterTwin);
        contents.push_back(&twins);
    }

    const bool areShots = group.kind != PhotoGroup::Kind::Duplicates;
    const Twins& first = *contents.front();
    const Winner best = contents.size() > 1 ? chooseAmongContents(byHash, areShots)
                                            : Winner{first[0], reasonAmongTwins(*first[0], *first[1])};
    std::ranges::sort(contents, {}, [&](const Twins* twins) {
        const GroupMember* member = twins->front();
        return std::tuple(member != best.member, member->version != best.member->version,
                          areShots ? member->photo.taken.toMSecsSinceEpoch() : 0,
                          std::string_view(member->photo.path.native()));
    });

    std::vector<GroupMember> ordered;
    ordered.reserve(group.members.size());
    for (const Twins* twins : contents) {
        for (const GroupMember* member : *twins) {
            ordered.push_back(std::move(group.members[member - group.members.data()]));
        }
    }
    group.members = std::move(ordered);
    group.reason = best.reason;
}

} // namespace tinct
