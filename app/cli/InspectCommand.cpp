#include "app/cli/Commands.h"
#include "app/cli/Records.h"

#include "core/color/PngExport.h"
#include "core/library/workers/Extraction.h"

namespace tinct::cli {
namespace {

struct Arguments {
    std::string picture;
    std::string save;
};

void run(Console& console, const Arguments& arguments)
{
    const auto [pixels, info] = console.library().readFile(arguments.picture, workingDecodeOptions()).picture;
    if (!arguments.save.empty()) {
        savePng(pixels, arguments.save);
    }
    const std::vector<ColorShare> colors = mainColors(samplePixels(pixels));
    QJsonObject record = toJson(info);
    record["colors"] = toJson(colors);

    QStringList lines{
        QStringLiteral("%1, %2 × %3 pixels").arg(info.format).arg(info.size.width()).arg(info.size.height()),
        info.captured.toString(info.isCaptureTime ? u"'Taken' yyyy-MM-dd HH:mm" : u"'Dated' yyyy-MM-dd"), info.camera,
        info.warning};
    lines.removeIf([](const QString& line) { return line.isEmpty(); });
    console.print(record, lines << "Main colors" << toLines(colors));
}

} // namespace

void addInspectCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("inspect", "Show a picture's size, date, camera and main colors");
    command.add_option("picture", arguments->picture, "Any picture, in the library or not")
        ->required()
        ->type_name("PICTURE");
    command.add_option("--save", arguments->save, "Save the upright sRGB picture that the engine works on")
        ->type_name("OUT.png");
    command.footer("JSON: {\"width\", \"height\", \"format\", \"colors\": [{\"hex\", \"share\"}]}, with \"captured\", "
                   "\"camera\" and \"warning\" if known");
    command.callback([&console, arguments] { run(console, *arguments); });
}

} // namespace tinct::cli
