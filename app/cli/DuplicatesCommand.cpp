#include "app/cli/Commands.h"

#include "core/base/Error.h"
#include "core/library/duplicates/Cleanup.h"
#include "core/library/duplicates/Distinctions.h"
#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/duplicates/Duplicates.h"
#include "core/library/indexing/Indexing.h"

#include <QLocale>

#include <unistd.h>

#include <iostream>
#include <set>

namespace tinct::cli {
namespace {

struct Arguments {
    bool similar = false;
    bool yes = false;
    bool reset = false;
    std::vector<std::string> photos;
};

QString sizeText(std::int64_t bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

std::vector<PhotoGroup> findGroups(Console& console, bool similar)
{
    Library& library = console.library();
    scanForDuplicates(library, console.job());
    if (!canFindEdits(library)) {
        console.note(
            "This library was indexed by color only, so only copies can be found. `tinct-cli index` adds the rest.");
    }
    return similar ? similarShotGroups(library, console.job()) : duplicateGroups(library, console.job());
}

QJsonObject recordOf(const PhotoGroup& group)
{
    const std::array kinds{"duplicates", "similar-shots", "raw-pair"};
    QJsonArray photos;
    for (std::size_t index = 0; index < group.members.size(); ++index) {
        const Photo& photo = group.members[index].photo;
        photos.append(QJsonObject{{"path", toText(photo.path)},
                                  {"relation", toText(group.relationOf(index))},
                                  {"keep", index == 0},
                                  {"redundant", group.isRedundant(index)},
                                  {"online", photo.online},
                                  {"width", photo.info.size.width()},
                                  {"height", photo.info.size.height()},
                                  {"bytes", qint64{photo.bytes}}});
    }
    return {{"kind", kinds[qToUnderlying(group.kind)]},
            {"photos", photos},
            {"reason", group.reason},
            {"reclaimable_bytes", qint64{group.reclaimableBytes()}}};
}

QStringList linesOf(const PhotoGroup& group)
{
    QStringList lines;
    for (std::size_t index = 0; index < group.members.size(); ++index) {
        const Photo& photo = group.members[index].photo;
        const QSize size = photo.info.size;
        lines.append(QStringLiteral("%1 %2 %3 %4  %5%6")
                         .arg(group.isRedundant(index) ? "*" : " ",
                              (index == 0 ? "Keep" : group.describe(index)).leftJustified(22),
                              QStringLiteral("%1 x %2").arg(size.width()).arg(size.height()).rightJustified(13),
                              sizeText(photo.bytes).rightJustified(10), toText(photo.path),
                              photo.online ? "" : " (offline)"));
    }
    lines.first() += "  (" + group.reason + ')';
    return lines << QString();
}

void list(Console& console, const Arguments& arguments)
{
    const std::vector<PhotoGroup> groups = findGroups(console, arguments.similar);
    std::int64_t bytes = 0;
    std::int64_t redundant = 0;
    for (const PhotoGroup& group : groups) {
        console.json ? console.print(recordOf(group), {}) : console.print({}, linesOf(group));
        bytes += group.reclaimableBytes();
        for (std::size_t member = 0; member < group.members.size(); ++member) {
            redundant += group.isRedundant(member) ? 1 : 0;
        }
    }
    if (groups.empty()) {
        console.note(console.library().status().photos == 0
                         ? "The library is empty. Add photos with `tinct-cli index FOLDER`."
                     : arguments.similar ? "No similar shots."
                                         : "No duplicates.");
        return;
    }
    console.note(counted(std::ssize(groups), "group") + ", " + sizeText(bytes) + " beyond the keepers.");
    if (redundant > 0) {
        console.note("`tinct-cli duplicates trash` moves the " + counted(redundant, "redundant file")
                     + " (*) to the trash.");
    }
}

std::vector<Photo> namedPhotos(Console& console, const Arguments& arguments)
{
    std::vector<Photo> photos;
    std::set<FileId> seen;
    for (const Path& path : toPaths(arguments.photos)) {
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

bool confirm(Console& console, std::span<const Removal> removals)
{
    for (const Removal& removal : removals) {
        const bool losesMore = removal.relation != Relation::Identical && removal.photo.info.mayHoldMore;
        console.note(QStringLiteral("%1 (%2%3; keeping %4)")
                         .arg(toText(removal.photo.path), toText(removal.relation),
                              losesMore ? ", may hold more frames, pages or a video" : "",
                              toText(removal.keeper.path)));
    }
    const QString files = counted(std::ssize(removals), "file");
    if (::isatty(STDIN_FILENO) == 0) {
        throw Error("Nothing was moved. Add --yes to move " + files + " to the trash.");
    }
    console.note("Move " + files + " to the trash? [y/N]");
    std::string answer;
    std::getline(std::cin, answer);
    return QStringList{"y", "yes"}.contains(QString::fromStdString(answer).trimmed(), Qt::CaseInsensitive);
}

void print(Console& console, const CleanupReport& report, const QString& outcome)
{
    QJsonArray moved;
    QJsonArray left;
    for (const Path& path : report.moved) {
        moved.append(toText(path));
    }
    for (const auto& [path, reason] : report.left) {
        left.append(QJsonObject{{"path", toText(path)}, {"reason", reason}});
        console.fail(toText(path) + " was not moved. " + reason);
    }
    console.print({{"moved", moved}, {"left", left}}, {outcome.arg(counted(std::ssize(report.moved), "file"))});
}

void trash(Console& console, const Arguments& arguments)
{
    const std::vector<Photo> named = namedPhotos(console, arguments);
    std::vector<Removal> removals =
        named.empty() ? redundantIn(findGroups(console, false)) : removalsOf(named, findGroups(console, false));
    if (!removals.empty() && !arguments.yes && !confirm(console, removals)) {
        removals.clear();
    }
    const CleanupReport report = trashDuplicates(console.library(), removals, console.job());
    print(console, report, "Moved %1 to the trash.");
    if (!report.moved.empty()) {
        console.note("`tinct-cli duplicates undo` puts them back.");
    }
}

void undo(Console& console)
{
    Library& library = console.library();
    const CleanupReport report = undoTrashing(library, console.job());
    print(console, report, "Put %1 back.");
    std::vector<Path> folders;
    for (const FolderStatus& folder : library.folders()) {
        if (std::ranges::any_of(report.moved, [&](const Path& path) { return isWithin(path, folder.path); })) {
            folders.push_back(folder.path);
        }
    }
    if (!folders.empty()) {
        library.rescan(folders, {canFindEdits(library) ? IndexDepth::Full : IndexDepth::ColorOnly}, console.job());
    }
}

void dismiss(Console& console, const Arguments& arguments)
{
    if (arguments.reset) {
        const int count = forgetDistinctions(console.library(), std::nullopt);
        console.print({{"photos", count}}, {"Forgot the decisions about " + counted(count, "photo") + '.'});
        return;
    }
    const std::vector<Photo> photos = namedPhotos(console, arguments);
    if (photos.size() < 2) {
        throw CLI::ValidationError("Name two photos or more, or give --reset.");
    }
    markDistinct(console.library(), photos);
    console.print({{"photos", qint64{std::ssize(photos)}}},
                  {"These photos will not be taken for duplicates of each other."});
}

} // namespace

void addDuplicatesCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("duplicates", "List identical files, copies and edits, and clean them up");
    command.require_subcommand(0, 1);
    command.footer(
        R"(JSON, a line a group, the suggested keeper first: {"kind", "photos": [{"path", "relation", "keep", )"
        R"("redundant", "online", "width", "height", "bytes"}], "reason", "reclaimable_bytes"})");
    CLI::Option* similar =
        command.add_flag("--similar", arguments->similar,
                         "List similar shots instead: bursts, retakes, and RAW files beside their JPEG");
    command.callback([&console, &command, arguments] {
        if (command.get_subcommands().empty()) {
            list(console, *arguments);
        }
    });

    const std::string moves = R"(JSON: {"moved": [path], "left": [{"path", "reason"}]})";
    CLI::App& trashing = *command.add_subcommand("trash", "Move duplicates to the system's trash, after asking");
    trashing
        .add_option("photos", arguments->photos, "The files to move; with none, all that are redundant, so no edits")
        ->type_name("PHOTO");
    trashing.add_flag("-y,--yes", arguments->yes, "Do not ask");
    trashing.excludes(similar)->footer(moves)->callback([&console, arguments] { trash(console, *arguments); });

    command.add_subcommand("undo", "Put back the files that were last moved to the trash")
        ->footer(moves)
        ->callback([&console] { undo(console); });

    CLI::App& dismissing = *command.add_subcommand("dismiss", "Remember that some photos are not duplicates");
    CLI::Option* photos =
        dismissing.add_option("photos", arguments->photos, "Two or more photos to keep apart")->type_name("PHOTO");
    dismissing.add_flag("--reset", arguments->reset, "Forget all such decisions instead")->excludes(photos);
    dismissing.footer(R"(JSON: {"photos"}, a count)")->callback([&console, arguments] {
        dismiss(console, *arguments);
    });
}

} // namespace tinct::cli
