#include "core/library/duplicates/Keeper.h"

#include <QObject>

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace tinct {
namespace {

/// A whole picture beats a crop or a framing of it, unless that has this many times the pixels.
constexpr int wholeAdvantage = 4;

struct Criterion {
    const char* reason;
    std::int64_t (*merit)(const GroupMember&);
};

std::int64_t pixelsOf(const GroupMember& member)
{
    return std::int64_t{member.photo.info.size.width()} * member.photo.info.size.height();
}

#define CRITERION(reason, merit)                                                                                       \
    Criterion                                                                                                          \
    {                                                                                                                  \
        reason, [](const GroupMember& m) -> std::int64_t { return merit; }                                             \
    }

constexpr auto undamaged = CRITERION(QT_TR_NOOP("Not damaged"), m.photo.info.warning.isEmpty());
constexpr auto raw = CRITERION(QT_TR_NOOP("The RAW file"), m.photo.info.format == "RAW");
constexpr auto pixels = CRITERION(QT_TR_NOOP("Most pixels"), pixelsOf(m) * (m.isWhole ? wholeAdvantage : 1));
constexpr auto dated = CRITERION(QT_TR_NOOP("Has the camera's date"), m.photo.info.captured.isValid());
constexpr auto colored = CRITERION(QT_TR_NOOP("In color"), m.isColored);
constexpr auto bytes = CRITERION(QT_TR_NOOP("Largest file"), m.photo.bytes);
constexpr auto real = CRITERION(QT_TR_NOOP("The real file, not a link"), !m.isSymbolicLink);
constexpr auto online = CRITERION(QT_TR_NOOP("On a disk that is connected"), m.photo.online);
constexpr auto linkedTo = CRITERION(QT_TR_NOOP("Links lead to it"), m.isLinkedTo || m.names > 1);
constexpr auto oldest = CRITERION(QT_TR_NOOP("Oldest"), -m.modified);
constexpr auto name = CRITERION(QT_TR_NOOP("Shortest name"), -std::ssize(m.photo.path.filename().native()));

#undef CRITERION

// Among copies more bytes are more quality. Among edits they are not: sharpening and brightening add bytes too.
constexpr std::array amongCopies{undamaged, pixels, dated, bytes, real, online, linkedTo, name, oldest};
constexpr std::array amongEdits{undamaged, pixels, dated, colored, oldest, name, bytes};
constexpr std::array amongShots{undamaged, raw, pixels, bytes};

struct Choice {
    const GroupMember* member;
    QString reason;
};

/// The reason is the last criterion that was needed to set one apart.
Choice choose(std::vector<const GroupMember*> rivals, std::span<const Criterion> criteria)
{
    QString reason;
    for (const Criterion& criterion : criteria) {
        const auto meritOf = [&](const GroupMember* member) { return criterion.merit(*member); };
        const GroupMember* best = std::ranges::max(rivals, {}, meritOf);
        const bool isByFrame = criterion.merit == pixels.merit && std::ranges::any_of(rivals, [&](const auto* rival) {
                                   return pixelsOf(*rival) >= pixelsOf(*best) && !rival->isWhole && best->isWhole;
                               });
        if (std::erase_if(rivals, [&](const auto* rival) { return meritOf(rival) < meritOf(best); }) > 0) {
            reason = isByFrame ? QObject::tr("Neither cropped nor framed") : QObject::tr(criterion.reason);
        }
    }
    if (rivals.size() > 1) {
        reason = reason.isEmpty() ? QObject::tr("First by name") : reason;
    }
    return {std::ranges::min(rivals, {}, [](const GroupMember* rival) { return rival->photo.path; }), reason};
}

} // namespace

void chooseKeeper(PhotoGroup& group)
{
    std::map<std::size_t, std::vector<const GroupMember*>> versions;
    for (const GroupMember& member : group.members) {
        versions[member.version].push_back(&member);
    }
    std::vector<const GroupMember*> finalists;
    for (const auto& [version, copies] : versions) {
        finalists.push_back(choose(copies, amongCopies).member);
    }
    const bool areShots = group.kind != PhotoGroup::Kind::Duplicates;
    const Choice best = choose(finalists, areShots ? std::span<const Criterion>(amongShots) : amongEdits);
    group.reason = versions.size() > 1 ? best.reason : choose(versions.begin()->second, amongCopies).reason;

    const GroupMember keeper = *best.member;
    std::ranges::sort(group.members, {}, [&](const GroupMember& member) {
        return std::tuple(member.photo.id != keeper.photo.id, member.photo.hash != keeper.photo.hash,
                          member.version != keeper.version, areShots ? member.photo.taken.toMSecsSinceEpoch() : 0,
                          std::string_view(member.photo.path.native()));
    });
}

} // namespace tinct
