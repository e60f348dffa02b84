#pragma once

#include "app/cli/Commands.h"

/// Reads the commands' own declarations, from which the manual and the shells' completions are made.
namespace tinct::cli {

/// Prints the reference as a man page or as docs/commands.md.
void addManualCommand(CLI::App& app, Console& console);

/// Prints what may follow some words. The scripts in packaging/completion call it.
void addCompleteCommand(CLI::App& app, Console& console);

[[nodiscard]] inline std::vector<const CLI::App*> visibleCommands(const CLI::App& command)
{
    return command.get_subcommands([](const CLI::App* child) { return !child->get_group().empty(); });
}

/// The arguments, if `positional`, and else the options.
[[nodiscard]] inline std::vector<const CLI::Option*> visibleOptions(const CLI::App& command, bool positional)
{
    return command.get_options([=](const CLI::Option* option) {
        return !option->get_group().empty() && option->get_positional() == positional;
    });
}

/// What stands for an option's value, such as FOLDER. Empty for a flag.
[[nodiscard]] inline QString placeholderOf(const CLI::Option& option)
{
    return option.get_items_expected_max() == 0 ? QString()
                                                : QString::fromStdString(option.get_type_name()).section(':', 0, 0);
}

/// The values that an option is limited to, if it is. CLI11 writes them into its type: "NAME:{best,color}".
[[nodiscard]] inline QStringList choicesOf(const CLI::Option& option)
{
    return QString::fromStdString(option.get_type_name())
        .section('{', 1)
        .section('}', 0, 0)
        .split(',', Qt::SkipEmptyParts);
}

} // namespace tinct::cli
