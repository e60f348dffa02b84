#include "app/cli/Commands.h"

#include "core/base/FileDescriptor.h"
#include "core/color/ColorNameFitting.h"
#include "core/evaluation/Methods.h"
#include "core/features/Training.h"
#include "core/library/workers/Extraction.h"
#include "core/recognition/Codebooks.h"

namespace tinct::cli {
namespace {

struct Arguments {
    std::vector<std::string> folders;
    std::string output = ".";
    std::string colorNameTable;
    std::string only;

    [[nodiscard]] bool wants(std::string_view model) const { return only.empty() || only == model; }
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
    if (std::error_code error; !std::filesystem::create_directories(output, error) && error) {
        throw FileError(output, error.value());
    }
    Library& library = console.library();
    std::vector<std::once_flag> reported(files.size());
    const PhotoSource photo = [&](std::size_t index) {
        try {
            return library.readFile(files[index], workingDecodeOptions()).picture.pixels;
        } catch (const Error& error) {
            std::call_once(reported[index], [&] { console.note("Left out " + messageOf(error)); });
            return QImage();
        }
    };

    if (arguments.wants("palette") || arguments.wants("features")) {
        const Palette palette = learnPalette(files.size(), photo, 256, console.job());
        save(console, output / "palette.bin", palette.bytes());
        if (arguments.wants("features")) {
            save(console, output / "features.bin",
                 trainFeatureModel(files.size(), photo, palette, {}, console.job()).bytes());
        }
    }
    if (arguments.wants("categories")) {
        save(console, output / "categories.bin", Codebooks(files.size(), photo, console.job()).bytes());
    }
    if (arguments.wants("baselines")) {
        save(console, output / "baselines.bin", evaluation::trainBaselines({files.size(), photo}, console.job()));
    }
}

void fitNames(Console& console, const Path& tableFile, const Path& output)
{
    const ColorNameTable table(readFile(tableFile).view());
    const ColorNames names = fitColorNames(table, console.job());
    console.note(QStringLiteral("The likeliest name is the table's for %1% of sRGB colors.")
                     .arg(100 * agreement(names, table), 0, 'f', 1));
    save(console, output, names.bytes());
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
    command.add_option("--only", arguments->only, "Learn just this model; features come with their palette")
        ->check(CLI::IsMember({"palette", "features", "categories", "baselines"}))
        ->type_name("MODEL");
    command.callback([&console, arguments] { run(console, *arguments); });

    CLI::App& names = *app.add_subcommand("train-names", "Fit the model of color names that ships with Tinct");
    names.add_option("table", arguments->colorNameTable, "The table w2c11-lab.txt of Yu et al. 2018")
        ->required()
        ->type_name("FILE");
    names
        .add_option("-o,--output", arguments->output,
                    "The folder to write color-names.bin in (default: the current one)")
        ->type_name("DIR");
    names.callback([&console, arguments] {
        fitNames(console, arguments->colorNameTable, Path(arguments->output) / "color-names.bin");
    });
}

} // namespace tinct::cli
