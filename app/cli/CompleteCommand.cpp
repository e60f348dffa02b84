#include "app/cli/Usage.h"

namespace tinct::cli {
namespace {

/// A command also takes the options of those above it.
std::vector<const CLI::Option*> optionsFor(const CLI::App* command)
{
    std::vector<const CLI::Option*> options;
    for (; command != nullptr; command = command->get_parent()) {
        std::ranges::copy(visibleOptions(*command, false), std::back_inserter(options));
    }
    return options;
}

template <typename T>
const T* named(const std::vector<const T*>& candidates, const std::string& word)
{
    const auto found = std::ranges::find_if(candidates, [&](const T* each) { return each->check_name(word); });
    return found == candidates.end() ? nullptr : *found;
}

/// The words that may take the place of the last of `words`. None leaves it to the shell to offer files.
QStringList candidates(const CLI::App& app, std::span<const std::string> words)
{
    const CLI::App* command = &app;
    const CLI::Option* awaitingValue = nullptr;
    std::size_t argumentsGiven = 0;
    for (const std::string& word : words.first(words.size() - 1)) {
        if (awaitingValue != nullptr) {
            awaitingValue = word == "=" ? awaitingValue : nullptr; // Bash makes a word of the sign in --top=5.
        } else if (const CLI::Option* option = named(optionsFor(command), word); word.starts_with('-')) {
            awaitingValue = option != nullptr && !placeholderOf(*option).isEmpty() ? option : nullptr;
        } else if (const CLI::App* child = named(visibleCommands(*command), word)) {
            command = child;
        } else {
            ++argumentsGiven;
        }
    }
    if (awaitingValue != nullptr) {
        return choicesOf(*awaitingValue);
    }
    QStringList names;
    if (words.back().starts_with('-')) {
        for (const CLI::Option* option : optionsFor(command)) {
            names << QString::fromStdString(option->get_name());
        }
    } else if (const auto arguments = visibleOptions(*command, true); argumentsGiven < arguments.size()) {
        names = choicesOf(*arguments[argumentsGiven]);
    } else {
        for (const CLI::App* child : visibleCommands(*command)) {
            names << QString::fromStdString(child->get_name());
        }
    }
    names.removeDuplicates();
    return names;
}

} // namespace

void addCompleteCommand(CLI::App& app, Console& console)
{
    const auto words = std::make_shared<std::vector<std::string>>();
    CLI::App& command = *app.add_subcommand("complete", "List what the last of some words can become")->group("");
    command.add_option("words", *words, "The words after tinct-cli, each with a leading colon")->required();
    command.callback([&app, &console, words] {
        // The colon keeps them from being parsed as options and commands themselves.
        std::ranges::for_each(*words, [](std::string& word) { word.erase(0, 1); });
        QStringList names = candidates(app, *words);
        names.removeIf([&](const QString& name) { return !name.toStdString().starts_with(words->back()); });
        console.print({{"words", QJsonArray::fromStringList(names)}}, names);
    });
}

} // namespace tinct::cli
