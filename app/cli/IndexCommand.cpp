#include "app/cli/Commands.h"
#include "app/cli/Records.h"

#include "core/library/indexing/Indexing.h"

namespace tinct::cli {
namespace {

struct Arguments {
    std::vector<std::string> folders;
    bool colorOnly = false;
    bool retry = false;
    int threads = 0;
};

void run(Console& console, const Arguments& arguments)
{
    Library& library = console.library();
    if (arguments.retry) {
        library.retrySkipped();
    }
    const IndexOptions options{arguments.colorOnly ? IndexDepth::ColorOnly : IndexDepth::Full, arguments.threads};
    const IndexReport report = library.index(toPaths(arguments.folders), options, console.job());

    QJsonObject record{{"decoded", qint64{report.decoded}}};
    QStringList counts;
    for (const auto& [name, count] : {std::pair{"added", report.added},
                                      {"changed", report.changed},
                                      {"moved", report.moved},
                                      {"removed", report.removed},
                                      {"unchanged", report.unchanged},
                                      {"skipped", report.skipped}}) {
        record[name] = qint64{count};
        if (count > 0) {
            counts.append(QStringLiteral("%L1 %2").arg(count).arg(name));
        }
    }
    console.print(record, {counts.isEmpty() ? "No photos found." : "Photos: " + counts.join(", ") + '.'});

    if (report.skipped > 0) {
        console.note("`tinct-cli status` says why files were skipped.");
    }
    const std::vector<FolderStatus> folders = library.folders();
    for (const FolderStatus& folder : folders) {
        if (!folder.online) {
            console.note(toText(folder.path)
                         + " is offline. Its photos stay searchable; if it has moved, use `tinct-cli relocate`.");
        }
    }
    for (const MissingPhotos& missing : library.missingPhotos()) {
        console.note(toLine(missing) + ". Remove now with `tinct-cli remove-missing FOLDER`.");
    }
    if (folders.empty()) {
        console.note("The library has no folders yet. Add one with `tinct-cli index FOLDER`.");
    }
}

} // namespace

void addIndexCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("index", "Add folders to the library, or bring the known ones up to date");
    command.add_option("folders", arguments->folders, "Folders of photos; with none, all known ones are rescanned")
        ->type_name("FOLDER");
    command.add_flag("--color-only", arguments->colorOnly,
                     "Index for color search alone, which is quicker; the next full run adds the rest");
    command.add_option("--threads", arguments->threads, "Decode this many photos at once (default: one for each core)")
        ->check(CLI::Range(1, 1024, ""))
        ->type_name("N");
    command.add_flag("--retry", arguments->retry, "Try skipped files again, even if they have not changed");
    command.footer("Only new and changed files are decoded. If it is interrupted, the next run goes on from there.\n"
                   "Example: tinct-cli index ~/Pictures\n"
                   "JSON: {\"added\", \"changed\", \"moved\", \"removed\", \"unchanged\", \"skipped\", \"decoded\"}, "
                   "all counts of files");
    command.callback([&console, arguments] { run(console, *arguments); });
}

} // namespace tinct::cli
