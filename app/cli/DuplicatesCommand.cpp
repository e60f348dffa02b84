#include "app/cli/DuplicatesCommands.h"

#include "core/base/Error.h"
#include "core/library/cleanup/Choices.h"
#include "core/library/cleanup/Policy.h"
#include "core/library/cleanup/SmallerCopies.h"
#include "core/library/duplicates/Distinctions.h"
#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/duplicates/Duplicates.h"

#include <QLocale>

#include <numeric>
#include <set>

namespace tinct::cli {
namespace {

struct Arguments {
    bool similar = false;
    bool reset = false;
    std::vector<std::string> photos;
    std::string rule;
    std::string folder;
};

std::int64_t countMembers(std::span<const PhotoGroup> groups, bool (*counts)(const Verdict&))
{
    std::int64_t count = 0;
    for (const PhotoGroup& group : groups) {
        count += std::ranges::count_if(group.members, counts, &GroupMember::verdict);
    }
    return count;
}

/// The members' indexes, with that of a keeper whom the user chose moved to the front.
std::vector<std::size_t> keeperFirst(const PhotoGroup& group)
{
    std::vector<std::size_t> order(group.members.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t index) { return index == group.keeper; });
    return order;
}

QJsonObject recordOf(const PhotoGroup& group)
{
    const std::array kinds{"duplicates", "similar-shots", "raw-pair"};
    QJsonArray photos;
    for (const std::size_t index : keeperFirst(group)) {
        const Photo& photo = group.members[index].photo;
        const Verdict& verdict = group.members[index].verdict;
        photos.append(QJsonObject{{"path", toText(photo.path)},
                                  {"relation", toText(group.relationOf(index))},
                                  {"keep", index == group.keeper},
                                  {"keeper", toText(group.members[verdict.keeper].photo.path)},
                                  {"note", noteOn(group, index)},
                                  {"redundant", verdict.tier == Tier::Identical},
                                  {"online", photo.online},
                                  {"width", photo.info.size.width()},
                                  {"height", photo.info.size.height()},
                                  {"bytes", qint64{photo.bytes}}});
    }
    return {{"kind", kinds[qToUnderlying(group.kind)]},
            {"photos", photos},
            {"reason", group.keeperReason()},
            {"reclaimable_bytes", qint64{group.reclaimableBytes()}}};
}

QStringList linesOf(const PhotoGroup& group)
{
    QStringList lines;
    for (const std::size_t index : keeperFirst(group)) {
        const GroupMember& member = group.members[index];
        const Photo& photo = member.photo;
        const QSize size = photo.info.size;
        const bool isKeeper = index == group.keeper;
        const QString remark = isKeeper ? group.keeperReason() : displayName(member.verdict.hold);
        lines.append(QStringLiteral("%1 %2 %3 %4  %5%6")
                         .arg(member.verdict.tier == Tier::Identical ? "*" : " ",
                              (isKeeper ? "Keep" : group.describe(index)).leftJustified(22),
                              QStringLiteral("%1 x %2").arg(size.width()).arg(size.height()).rightJustified(13),
                              sizeText(photo.bytes).rightJustified(10), toText(photo.path),
                              remark.isEmpty() ? QString() : "  (" + remark + ')'));
    }
    return lines << QString();
}

void list(Console& console, const Arguments& arguments)
{
    const std::vector<PhotoGroup> groups = findGroups(console, arguments.similar);
    std::int64_t bytes = 0;
    for (const PhotoGroup& group : groups) {
        console.json ? console.print(recordOf(group), {}) : console.print({}, linesOf(group));
        bytes += group.reclaimableBytes();
    }
    if (groups.empty()) {
        console.note(console.library().status().photos == 0
                         ? "The library is empty. Add photos with `tinct-cli index FOLDER`."
                     : arguments.similar ? "No similar shots."
                                         : "No duplicates.");
        return;
    }
    console.note(counted(std::ssize(groups), "group") + ", " + sizeText(bytes) + " beyond the keepers.");
    if (const std::int64_t identical =
            countMembers(groups, [](const Verdict& verdict) { return verdict.tier == Tier::Identical; })) {
        console.note("`tinct-cli duplicates trash` moves the " + counted(identical, "identical file")
                     + " (*) to the trash.");
    }
    if (std::ranges::any_of(groups, mayHaveSmallerCopies)) {
        console.note("`tinct-cli duplicates trash --smaller-copies` also checks the smaller copies, and moves those "
                     "that hold nothing of their own.");
    }
    noteUndecided(console, groups);
}

void dismiss(Console& console, const Arguments& arguments)
{
    if (arguments.reset) {
        const int count = forgetDistinctions(console.library(), std::nullopt);
        console.print({{"photos", count}}, {"Forgot the decisions about " + counted(count, "photo") + '.'});
        return;
    }
    const std::vector<Photo> photos = namedPhotos(console, arguments.photos);
    if (photos.size() < 2) {
        throw CLI::ValidationError("Name two photos or more, or give --reset.");
    }
    markDistinct(console.library(), photos);
    console.print({{"photos", qint64{std::ssize(photos)}}},
                  {"These photos will not be taken for duplicates of each other."});
}

const std::array<QString, 2> ruleNames{"keep-from", "never-remove"}; ///< In the order of CleanupRule::Kind.

void listRules(Console& console)
{
    const std::vector<CleanupRule> rules = cleanupRules(console.library());
    for (const auto& [folder, kind] : rules) {
        const QString& name = ruleNames[qToUnderlying(kind)];
        console.print({{"rule", name}, {"folder", toText(folder)}}, {name.leftJustified(14) + toText(folder)});
    }
    if (rules.empty()) {
        console.note("No folder has a rule.");
    }
}

void changeRule(Console& console, const Arguments& arguments)
{
    const Path folder = toPaths({arguments.folder}).front();
    if (arguments.rule != "clear") {
        const auto kind = std::ranges::find(ruleNames, QString::fromStdString(arguments.rule)) - ruleNames.begin();
        addCleanupRule(console.library(), {folder, static_cast<CleanupRule::Kind>(kind)});
    } else if (removeCleanupRules(console.library(), folder) == 0) {
        console.note(toText(folder) + " had no rule of its own.");
    }
}

void addRuleCommand(CLI::App& parent, Console& console, const std::shared_ptr<Arguments>& arguments)
{
    CLI::App& command = *parent.add_subcommand("rule", "Say which folders keep their files, or list those rules");
    CLI::Option* rule = command.add_option("rule", arguments->rule,
                                           "keep-from marks the twins of a folder's files elsewhere, even in albums "
                                           "and on other disks; never-remove protects a folder; clear drops its rules");
    CLI::Option* folder = command.add_option("folder", arguments->folder, "It covers all that is below it");
    rule->check(CLI::IsMember({"keep-from", "never-remove", "clear"}))
        ->type_name("RULE")
        ->needs(folder->type_name("FOLDER"));
    command.footer(R"(JSON, a line for each rule that there is afterwards: {"rule", "folder"})")
        ->callback([&console, arguments] {
            if (!arguments->rule.empty()) {
                changeRule(console, *arguments);
            }
            listRules(console);
        });
}

} // namespace

QString sizeText(std::int64_t bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

std::vector<PhotoGroup> findGroups(Console& console, bool similar)
{
    Library& library = console.library();
    similar ? scanForSimilarShots(library, console.job()) : scanForDuplicates(library, console.job());
    if (!canFindEdits(library)) {
        console.note(
            "This library was indexed by color only, so only copies can be found. `tinct-cli index` adds the rest.");
    }
    return similar ? similarShotGroups(library, console.job()) : duplicateGroups(library, console.job());
}

std::vector<Photo> namedPhotos(Console& console, const std::vector<std::string>& names)
{
    std::vector<Photo> photos;
    std::set<FileId> seen;
    for (const Path& path : toPaths(names)) {
        std::optional<Photo> photo = console.library().photoAt(path);
        if (!photo) {
            throw Error(toText(path) + " is not in the library.");
        }
        if (seen.insert(photo->id).second) {
            photos.push_back(std::move(*photo));
        }
    }
    return photos;
}

void noteUndecided(Console& console, std::span<const PhotoGroup> groups)
{
    const auto isUndecided = [](const Verdict& verdict) {
        return verdict.hold == Hold::TwoAlbums || verdict.hold == Hold::OtherDisk;
    };
    if (const std::int64_t count = countMembers(groups, isUndecided); count > 0) {
        console.note("Not marked, since each may be in a second album or be a backup on another disk: "
                     + counted(count, "identical file")
                     + ". `tinct-cli duplicates rule keep-from FOLDER` says which side to keep.");
    }
}

void addDuplicatesCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("duplicates", "List identical files, copies and edits, and clean them up");
    command.require_subcommand(0, 1);
    command.footer(
        R"(JSON, a line a group, the keeper first: {"kind", "photos": [{"path", "relation", "keep", "keeper", "note", )"
        R"("redundant", "online", "width", "height", "bytes"}], "reason", "reclaimable_bytes"})");
    CLI::Option* similar =
        command.add_flag("--similar", arguments->similar,
                         "List similar shots instead: bursts, retakes, and RAW files beside their JPEG");
    command.callback([&console, &command, arguments] {
        if (command.get_subcommands().empty()) {
            list(console, *arguments);
        }
    });

    addTrashCommands(command, console, *similar);
    addRuleCommand(command, console, arguments);

    CLI::App& dismissing = *command.add_subcommand("dismiss", "Remember that some photos are not duplicates");
    CLI::Option* photos =
        dismissing.add_option("photos", arguments->photos, "Two or more photos to keep apart")->type_name("PHOTO");
    dismissing.add_flag("--reset", arguments->reset, "Forget all such decisions instead")->excludes(photos);
    dismissing.footer(R"(JSON: {"photos"}, a count)")->callback([&console, arguments] {
        dismiss(console, *arguments);
    });
}

} // namespace tinct::cli
