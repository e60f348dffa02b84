#pragma once

#include "app/cli/Console.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

/// Each of these declares a command's options, and a callback that runs it once they are parsed.
namespace tinct::cli {

void addIndexCommand(CLI::App& app, Console& console);
void addSearchCommand(CLI::App& app, Console& console);
void addListCommand(CLI::App& app, Console& console);
void addSavedCommand(CLI::App& app, Console& console);
void addStatusCommand(CLI::App& app, Console& console);
void addInspectCommand(CLI::App& app, Console& console);
void addFolderCommands(CLI::App& app, Console& console);
void addBackupCommands(CLI::App& app, Console& console);
void addDuplicatesCommand(CLI::App& app, Console& console);
void addCategoriesCommand(CLI::App& app, Console& console);
void addPaletteCommand(CLI::App& app, Console& console);
void addTrainCommand(CLI::App& app, Console& console);
void addEvalCommand(CLI::App& app, Console& console);

/// Declares an option that takes one of some names, and sets `value` to what that name stands for.
template <typename T>
CLI::Option* addChoice(CLI::App& command, const std::string& name, T& value,
                       const std::vector<std::pair<std::string, T>>& choices, const std::string& description)
{
    const auto set = [&value, choices](const std::string& chosen) {
        value = std::ranges::find(choices, chosen, &std::pair<std::string, T>::first)->second;
    };
    return command.add_option_function<std::string>(name, set, description)
        ->check(CLI::IsMember(choices))
        ->type_name("NAME");
}

/// Declares an option whose text `read` takes in. An Error that it throws is a usage error.
CLI::Option* addParsed(CLI::App& command, const std::string& name, const std::function<void(const QString&)>& read,
                       const std::string& description);

/// Declares --in, --from, --to, --camera and the rest.
void addFilterOptions(CLI::App& command, PhotoFilter& filter);

} // namespace tinct::cli
