#include "app/cli/Commands.h"
#include "app/cli/Records.h"

#include "core/library/ManyPhotos.h"

namespace tinct::cli {
namespace {

struct Arguments {
    PhotoFilter filter;
    PhotoOrder order = PhotoOrder::NewestFirst;
    std::size_t top = std::numeric_limits<std::size_t>::max();
};

void run(Console& console, const Arguments& arguments)
{
    Library& library = console.library();
    forEachPhoto(library, library.list(arguments.filter, arguments.order, arguments.top), {}, [&](const Photo& photo) {
        QJsonObject record;
        if (console.json) {
            record = toJson(photo.info);
            record["path"] = toText(photo.path);
            record["bytes"] = qint64{photo.bytes};
            record["online"] = photo.online;
        }
        console.print(record, {toText(photo.path)});
    });
}

} // namespace

void addListCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("list", "List the library's photos");
    addChoice(command, "--sort", arguments->order,
              {{"newest", PhotoOrder::NewestFirst},
               {"oldest", PhotoOrder::OldestFirst},
               {"name", PhotoOrder::Name},
               {"color", PhotoOrder::Color}},
              "The order (default: newest)");
    command.add_option("--top", arguments->top, "Stop after this many")
        ->check(CLI::Range(1, 100'000'000, ""))
        ->type_name("N");
    addFilterOptions(command, arguments->filter);
    command.footer("JSON: a line a photo, {\"path\", \"bytes\", \"online\", \"width\", \"height\", \"format\"}, with "
                   "\"captured\", \"camera\" and \"warning\" if known");
    command.callback([&console, arguments] { run(console, *arguments); });
}

} // namespace tinct::cli
