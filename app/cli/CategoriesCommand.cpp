#include "app/cli/CategoryCommands.h"

#include "core/library/categories/CategoryExamples.h"

namespace tinct::cli {
namespace {

void print(Console& console, const Category& category)
{
    console.print({{"category", category.name},
                   {"members", category.members},
                   {"rejected", category.rejected},
                   {"likely", category.likely}},
                  {QStringLiteral("%1: %2, %3 rejected, %4 likely to review")
                       .arg(category.name, counted(category.members, "photo"), QString::number(category.rejected),
                            QString::number(category.likely))});
}

void addListCommands(CLI::App& parent, Console& console)
{
    CLI::App& list = *parent.add_subcommand("list", "List the categories");
    list.footer(R"(JSON, a line a category: {"category", "members", "rejected", "likely"})");
    list.callback([&console] {
        const std::vector<Category> all = categories::list(console.library());
        for (const Category& category : all) {
            print(console, category);
        }
        if (all.empty()) {
            console.note("There are no categories yet. Start one with `tinct-cli categories add NAME PICTURE...`.");
        }
    });

    CLI::App& show = *parent.add_subcommand("show", "List a category's photos");
    show.footer(R"(JSON, a line a photo: {"path", "in_library"})");
    const auto name = addCategoryName(show);
    const CLI::Option* rejected = show.add_flag("--rejected")->description("List the rejected ones instead");
    show.callback([&console, name, rejected] {
        const CategoryId id = categories::named(console.library(), toText(*name)).id;
        for (const auto& entry :
             categories::entries(console.library(), id, *rejected ? Decision::Rejected : Decision::Member)) {
            console.print({{"path", toText(entry.path)}, {"in_library", entry.photo.has_value()}},
                          {toText(entry.path)});
        }
    });

    CLI::App& exporting = *parent.add_subcommand("export", "Write every category's photos as CSV");
    exporting.footer(R"(JSON: {"path", "rows"})");
    const auto file = std::make_shared<std::string>();
    exporting.add_option("file", *file, "The file to write")->required()->type_name("FILE.csv");
    exporting.callback([&console, file] {
        const int rows = categories::exportCsv(console.library(), *file);
        const QString path = toText(resolved(*file));
        console.print({{"path", path}, {"rows", rows}},
                      {QStringLiteral("Wrote %1 to %2.").arg(counted(rows, "row"), path)});
    });
}

void addNamingCommands(CLI::App& parent, Console& console)
{
    CLI::App& create = *parent.add_subcommand("create", "Create an empty category");
    create.callback([&console, name = addCategoryName(create)] {
        categories::create(console.library(), toText(*name));
        print(console, categories::named(console.library(), toText(*name)));
    });

    CLI::App& rename = *parent.add_subcommand("rename", "Rename a category");
    const auto from = addCategoryName(rename);
    const auto to = std::make_shared<std::string>();
    rename.add_option("new-name", *to, "What to call it")->required()->type_name("NAME");
    rename.callback([&console, from, to] {
        categories::rename(console.library(), categories::named(console.library(), toText(*from)).id, toText(*to));
        print(console, categories::named(console.library(), toText(*to)));
    });

    CLI::App& remove = *parent.add_subcommand("delete", "Delete a category; its photos stay where they are");
    remove.callback([&console, name = addCategoryName(remove)] {
        const Category category = categories::named(console.library(), toText(*name));
        categories::remove(console.library(), category.id);
        console.print({{"deleted", category.name}}, {QStringLiteral("Deleted “%1”.").arg(category.name)});
    });
}

CLI::App& addDecidingCommand(CLI::App& parent, Console& console, const char* verb, Decision decision,
                             const char* description)
{
    CLI::App& command = *parent.add_subcommand(verb, description);
    const auto name = addCategoryName(command);
    const auto paths = std::make_shared<std::vector<std::string>>();
    command.add_option("pictures", *paths, "Pictures or folders, in the library or not")->required()->type_name("PATH");
    command.callback([&console, name, paths, decision] {
        Library& library = console.library();
        const QString category =
            decision == Decision::Member ? toText(*name) : categories::named(library, toText(*name)).name;
        for (const QString& problem :
             categories::addFiles(library, category, toPaths(*paths), decision, console.job()).problems) {
            console.note("Left out " + problem);
        }
        print(console, categories::named(library, category));
    });
    return command;
}

} // namespace

std::shared_ptr<std::string> addCategoryName(CLI::App& command)
{
    auto name = std::make_shared<std::string>();
    command.add_option("category", *name, "The category's name")->required()->type_name("NAME");
    return name;
}

void addCategoriesCommand(CLI::App& app, Console& console)
{
    CLI::App& command = *app.add_subcommand("categories", "Teach Tinct categories by example, and find the rest");
    command.require_subcommand(1);
    command.footer(
        "Example: tinct-cli categories add tulips a.jpg b.jpg c.jpg d.jpg e.jpg; tinct-cli categories review tulips");
    addCategoryLearningCommands(command, console);
    addDecidingCommand(command, console, "add", Decision::Member,
                       "Put examples or accepted suggestions in a category, creating it if need be")
        .alias("accept");
    addDecidingCommand(command, console, "reject", Decision::Rejected,
                       "Say that photos are not in a category, which the next round learns from");
    addDecidingCommand(command, console, "undecide", Decision::Undecided,
                       "Take back the adding or rejecting of photos");
    addListCommands(command, console);
    addNamingCommands(command, console);
    addCategoryInspectionCommands(command, console);
}

} // namespace tinct::cli
