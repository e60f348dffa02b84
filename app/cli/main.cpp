#include "app/cli/Usage.h"

#include "app/cli/ArgumentChecks.h"
#include "app/cli/Termination.h"
#include "core/base/Error.h"
#include "core/base/Installation.h"
#include "core/catalog/LibraryFiles.h"
#include "core/library/safekeeping/Housekeeping.h"
#include "core/library/safekeeping/Repair.h"

#include <QCoreApplication>

#include <csignal>

namespace {

/// Runs after any command, also one that failed. Nothing here changes the exit status.
void finish(tinct::Library& library, tinct::cli::Console& console)
{
    if (tinct::hasMetDamage(library)) {
        console.note("Some of the library's data is damaged, and was passed over. `tinct-cli verify` repairs it.");
    }
    try {
        tinct::finishUsing(library);
    } catch (const std::exception& error) {
        console.note(tinct::messageOf(error));
    }
}

} // namespace

int main(int argc, char** argv)
{
    using namespace tinct::cli;
    constexpr int failed = 1;
    constexpr int wrongUsage = 2;

    finishTermination({argv, argv + argc});
    const QCoreApplication application(argc, argv);
    std::signal(SIGXFSZ, SIG_IGN); // A write past a size limit then fails with a message, as on a full disk.

    Console console;
    CLI::App app("Searches your photos by example. It works offline and never alters a photo.", "tinct-cli");
    app.set_version_flag("--version", "tinct-cli " + tinct::version().toStdString());
    const CLI::Option* libraryOption =
        app.add_option("--library", console.libraryFolder, "Use the library in this folder, instead of the usual one")
            ->type_name("DIR");
    app.add_flag("--json", console.json, "Print one JSON object a line");
    app.fallthrough()->require_subcommand(1);
    for (const auto add :
         {addIndexCommand, addSearchCommand, addListCommand, addSavedCommand, addStatusCommand, addInspectCommand,
          addFolderCommands, addBackupCommands, addDuplicatesCommand, addCategoriesCommand, addPaletteCommand,
          addTrainCommand, addEvalCommand, addManualCommand, addCompleteCommand}) {
        add(app, console);
    }
    addArgumentChecks(app);

    tinct::Library* library = nullptr;
    app.parse_complete_callback([&] {
        if (*libraryOption) {
            tinct::catalog::checkLibraryFolder(console.libraryFolder);
        }
        library = &console.library();
        checkpointOnTermination(library->folder());
    });

    try {
        app.parse(argc, argv);
        Console::flush();
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrongUsage;
    } catch (const std::exception& error) {
        console.fail(tinct::messageOf(error));
    }
    if (library != nullptr) {
        finish(*library, console);
    }
    console.clearProgress();
    return console.hasFailed() ? failed : 0;
}
