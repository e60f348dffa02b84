#include "app/cli/DuplicatesCommands.h"
#include "core/base/Error.h"
#include "core/library/cleanup/FileDifferences.h"
#include "core/library/cleanup/SmallerCopies.h"
#include "core/library/cleanup/Undo.h"
#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/indexing/Indexing.h"

#include <unistd.h>

#include <iostream>

namespace tinct::cli {
namespace {

struct Arguments {
    bool yes = false;
    bool smallerCopies = false;
    std::vector<std::string> photos;
};

std::vector<Removal> provenRemovals(Console& console, bool withSmallerCopies)
{
    std::vector<PhotoGroup> groups = findGroups(console, false);
    if (withSmallerCopies) {
        for (const auto& [path, doubt] : markSmallerCopies(console.library(), groups, console.job()).doubts) {
            console.note(toText(path) + " stays. " + doubt);
        }
    }
    noteUndecided(console, groups);
    return provenRemovalsIn(groups, withSmallerCopies);
}

void describe(Console& console, const Removal& removal)
{
    console.note(QStringLiteral("%1 (%2; keeping %3)")
                     .arg(toText(removal.photo.path),
                          removal.tier == Tier::SmallerCopy ? "smaller copy" : toText(removal.relation),
                          toText(removal.keeper.path)));
    if (removal.tier == Tier::ByHand) {
        for (const auto& [topic, values] : fileDifferences(console.library(), removal.keeper, removal.photo)) {
            if (!values[1].isEmpty()) {
                console.note(QStringLiteral("    Only this file has: %1 (%2)").arg(topic, values[1]));
            }
        }
    }
}

bool confirm(Console& console, std::span<const Removal> removals)
{
    for (const Removal& removal : removals) {
        describe(console, removal);
    }
    for (const QString& line : describeByFolder(removals)) {
        console.note(line);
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
    const std::vector<Photo> named = namedPhotos(console, arguments.photos);
    std::vector<Removal> removals = named.empty() ? provenRemovals(console, arguments.smallerCopies)
                                                  : removalsOf(named, findGroups(console, false));
    if (!removals.empty() && !arguments.yes && !confirm(console, removals)) {
        removals.clear();
    }
    const CleanupReport report = trashDuplicates(console.library(), removals, console.job());
    print(console, report, "Moved %1 to the trash.");
    for (const Path& folder : report.trashes) {
        console.note("They are in " + toText(folder / "files") + '.');
    }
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

} // namespace

void addTrashCommands(CLI::App& duplicates, Console& console, CLI::Option& similar)
{
    const auto arguments = std::make_shared<Arguments>();
    const std::string moves = R"(JSON: {"moved": [path], "left": [{"path", "reason"}]})";
    CLI::App& command = *duplicates.add_subcommand("trash", "Move duplicates to the system's trash, after asking");
    CLI::Option* photos =
        command
            .add_option("photos", arguments->photos,
                        "The files to move; with none, the marked files that have the same bytes as their keeper")
            ->type_name("PHOTO");
    command
        .add_flag("--smaller-copies", arguments->smallerCopies,
                  "Also move each file that proves to be a mere reduction of its keeper")
        ->excludes(photos);
    command.add_flag("-y,--yes", arguments->yes, "Do not ask");
    command.excludes(&similar)->footer(moves)->callback([&console, arguments] { trash(console, *arguments); });

    duplicates.add_subcommand("undo", "Put back the files that were last moved to the trash")
        ->footer(moves)
        ->callback([&console] { undo(console); });
}

} // namespace tinct::cli
