#include "app/cli/Commands.h"

#include "core/library/searching/SavedSearches.h"

namespace tinct::cli {

void addSavedCommand(CLI::App& app, Console& console)
{
    const auto removed = std::make_shared<std::string>();
    CLI::App& command = *app.add_subcommand("saved", "List the saved searches, which `search --saved` runs");
    const CLI::Option* remove = command.add_option("--remove", *removed, "First remove this one")->type_name("NAME");
    command.footer("JSON: a line a search, {\"name\"}");
    command.callback([&console, removed, remove] {
        if (*remove) {
            removeSavedSearch(console.library(), toText(*removed));
        }
        for (const QString& name : savedSearchNames(console.library())) {
            console.print({{"name", name}}, {name});
        }
    });
}

} // namespace tinct::cli
