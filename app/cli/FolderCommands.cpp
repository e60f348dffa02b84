#include "app/cli/Commands.h"

namespace tinct::cli {
namespace {

using FolderChange = void (Library::*)(const Path&, const Job&);

void addFolderCommand(CLI::App& app, Console& console, const std::string& name, const std::string& description,
                      FolderChange change, const QString& outcome)
{
    const auto folder = std::make_shared<std::string>();
    CLI::App& command = *app.add_subcommand(name, description);
    command.add_option("folder", *folder, "The folder")->required()->type_name("FOLDER");
    command.callback([&console, folder, change, outcome] {
        (console.library().*change)(*folder, console.job());
        const QString path = toText(resolved(*folder));
        console.print({{"folder", path}}, {outcome.arg(path)});
    });
}

void addRemoveMissingCommand(CLI::App& app, Console& console)
{
    const auto folder = std::make_shared<std::string>();
    CLI::App& command = *app.add_subcommand("remove-missing", "Remove now the photos that are kept as missing");
    command.add_option("folder", *folder, "A folder that `status` lists under Missing, or one above it")
        ->required()
        ->type_name("FOLDER");
    command.footer("JSON: {\"folder\", \"removed\"}");
    command.callback([&console, folder] {
        const std::int64_t removed = console.library().removeMissing(*folder, console.job());
        console.print({{"folder", toText(resolved(*folder))}, {"removed", qint64{removed}}},
                      {QStringLiteral("Removed %1 from the library.").arg(counted(removed, "missing photo"))});
    });
}

} // namespace

void addFolderCommands(CLI::App& app, Console& console)
{
    addFolderCommand(app, console, "forget", "Remove a folder from the library, leaving its files alone",
                     &Library::forget, "Forgot %1.");
    addFolderCommand(app, console, "exclude", "Keep a subfolder out of the library", &Library::exclude, "Excluded %1.");
    addFolderCommand(app, console, "include", "Undo `exclude`", &Library::include,
                     "The next `tinct-cli index` will include %1.");

    addRemoveMissingCommand(app, console);

    const auto paths = std::make_shared<std::array<std::string, 2>>();
    CLI::App& command = *app.add_subcommand("relocate", "Point a folder that has moved at its new place");
    command.add_option("old", (*paths)[0], "Where the library has it")->required()->type_name("FOLDER");
    command.add_option("new", (*paths)[1], "Where it is now")->required()->type_name("FOLDER");
    command.callback([&console, paths] {
        const auto& [from, to] = *paths;
        console.library().relocate(from, to, console.job());
        const QString path = toText(resolved(to));
        console.print({{"folder", path}}, {QStringLiteral("The photos of %1 are now in %2.").arg(toText(from), path)});
    });
}

} // namespace tinct::cli
