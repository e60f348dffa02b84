#include "app/cli/Commands.h"

#include "core/base/Error.h"
#include "core/features/Training.h"
#include "core/library/Extraction.h"

namespace tinct::cli {
namespace {

struct Arguments {
    std::vector<std::string> folders;
    std::string output = ".";
    bool paletteOnly = false;
};

void save(Console& console, const Path& file, ByteView bytes)
{
    writeFile(file, bytes);
    const QString path = toText(resolved(file));
    console.print({{"path", path}, {"bytes", qint64{std::ssize(bytes)}}},
                  {QStringLiteral("Wrote %1 (%2).").arg(path, counted(std::ssize(bytes), "byte"))});
}

void run(Console& console, const Arguments& arguments)
{
    const std::vector<Path> files = filesBelow(toPaths(arguments.folders));
    const Path output = arguments.output;
    std::filesystem::create_directories(output);
    std::vector<std::once_flag> reported(files.size());
    const PhotoSource photo = [&](std::size_t index) {
        try {
            return readPicture(files[index], workingDecodeOptions()).pixels;
        } catch (const Error& error) {
            std::call_once(reported[index], [&] { console.note("Left out " + messageOf(error)); });
            return QImage();
        }
    };

    const Palette palette = learnPalette(files.size(), photo, 256, console.job());
    save(console, output / "palette.bin", palette.bytes());
    if (!arguments.paletteOnly) {
        save(console, output / "features.bin",
             trainFeatureModel(files.size(), photo, palette, {}, console.job()).bytes());
    }
}

} // namespace

void addTrainCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("train", "Learn the models that ship with Tinct, for those who work on it");
    command.add_option("folders", arguments->folders, "Folders of varied everyday photos")
        ->required()
        ->type_name("FOLDER");
    command
        .add_option("-o,--output", arguments->output, "The folder to write the models in (default: the current one)")
        ->type_name("DIR");
    command.add_flag("--palette-only", arguments->paletteOnly, "Stop after the palette");
    command.callback([&console, arguments] { run(console, *arguments); });
}

} // namespace tinct::cli
