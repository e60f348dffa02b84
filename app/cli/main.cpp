#include "app/cli/Usage.h"

#include "core/base/Error.h"
#include "core/base/Installation.h"

#include <QCoreApplication>

#include <csignal>

int main(int argc, char** argv)
{
    using namespace tinct::cli;
    constexpr int failed = 1;
    constexpr int wrongUsage = 2;

    const QCoreApplication application(argc, argv);
    std::signal(SIGXFSZ, SIG_IGN); // A write past a size limit then fails with a message, as on a full disk.

    Console console;
    CLI::App app("Searches your photos by example. It works offline and never alters a photo.", "tinct-cli");
    app.set_version_flag("--version", "tinct-cli " + tinct::version().toStdString());
    app.add_option("--library", console.libraryFolder, "Use the library in this folder, instead of the usual one")
        ->type_name("DIR");
    app.add_flag("--json", console.json, "Print one JSON object a line");
    app.fallthrough()->require_subcommand(1);
    for (const auto add : {addIndexCommand, addSearchCommand, addListCommand, addSavedCommand, addStatusCommand,
                           addInspectCommand, addFolderCommands, addDuplicatesCommand, addCategoriesCommand,
                           addPaletteCommand, addTrainCommand, addEvalCommand, addManualCommand, addCompleteCommand}) {
        add(app, console);
    }

    try {
        app.parse(argc, argv);
        Console::flush();
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : wrongUsage;
    } catch (const std::exception& error) {
        console.fail(tinct::messageOf(error));
    }
    console.clearProgress();
    return console.hasFailed() ? failed : 0;
}
