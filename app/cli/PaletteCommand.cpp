#include "app/cli/Commands.h"
#include "app/cli/Records.h"

#include "core/color/ColorExport.h"
#include "core/library/Palettes.h"
#include "core/library/workers/Extraction.h"

namespace tinct::cli {
namespace {

struct Arguments {
    int size = 256;
    bool keepCurrent = false;
    PaletteChoice choice = PaletteChoice::BuiltIn;
    std::string file;
    std::string source;
};

QString nameOf(PaletteChoice choice)
{
    return choice == PaletteChoice::BuiltIn ? "built-in" : "learned";
}

void show(Console& console)
{
    const PaletteUsage usage = paletteUsage(console.library());
    const QString name = nameOf(paletteChoice(console.library()));
    QJsonArray colors;
    QStringList lines{QStringLiteral("The %1 palette of %2 colors, in %3")
                          .arg(name)
                          .arg(usage.palette.size())
                          .arg(counted(static_cast<std::int64_t>(usage.photos), "photo")),
                      "  color        L     a     b    share  idf here  idf used"};
    for (int index = 0; index < usage.palette.size(); ++index) {
        const Lab lab = usage.palette.colors()[index];
        const QString hex = toHex(toRgb(lab));
        colors.append(QJsonObject{{"hex", hex},
                                  {"lab", QJsonArray{rounded(lab.l), rounded(lab.a), rounded(lab.b)}},
                                  {"share", rounded(usage.shares[index])},
                                  {"idf", rounded(usage.palette.idf()[index])},
                                  {"library_idf", rounded(usage.idf[index])}});
        lines << "  " + hex
                     + QString::asprintf(" %6.0f%6.0f%6.0f %7.2f%% %9.2f %9.2f", lab.l, lab.a, lab.b,
                                         100 * usage.shares[index], usage.idf[index], usage.palette.idf()[index]);
    }
    console.print({{"palette", name}, {"colors", colors}}, lines);
}

void learn(Console& console, const Arguments& arguments)
{
    Library& library = console.library();
    const Palette learned = learnLibraryPalette(library, arguments.size, console.job());
    const float error = paletteError(library, learned, console.job());
    const float builtInError = paletteError(library, Palette::builtIn(), console.job());
    if (!arguments.keepCurrent) {
        usePalette(library, PaletteChoice::Learned, console.job());
    }
    const PaletteChoice choice = paletteChoice(library);
    console.print({{"palette", nameOf(choice)},
                   {"size", learned.size()},
                   {"error", rounded(error)},
                   {"built_in_error", rounded(builtInError)}},
                  {QString::asprintf(
                       "Learned %d colors. Pixels are ΔE %.1f from them on average, and %.1f from the built-in ones.",
                       learned.size(), error, builtInError),
                   choice == PaletteChoice::Learned ? "They are now in use. `tinct-cli palette use built-in` goes back."
                                                    : "`tinct-cli palette use learned` switches to them."});
}

std::vector<ColorShare> colorsToExport(Library& library, const Path& source)
{
    if (source.empty()) {
        const PaletteUsage usage = paletteUsage(library);
        return paletteColors(usage.shares, usage.palette);
    }
    if (std::error_code error; std::filesystem::is_directory(source, error)) {
        const PaletteUsage usage = paletteUsage(library, {.folder = source});
        return usage.photos > 0
                 ? mainColors(usage.shares, usage.palette)
                 : throw Error(QStringLiteral("The library has no photos in %1. Index it first.").arg(toText(source)));
    }
    return mainColors(samplePixels(library.readFile(source, workingDecodeOptions()).picture.pixels));
}

void exportTo(Console& console, const Arguments& arguments)
{
    const std::vector<ColorShare> colors = colorsToExport(console.library(), arguments.source);
    exportColors(colors, arguments.source.empty() ? "Tinct" : toText(resolved(arguments.source).filename()),
                 arguments.file);
    const QString path = toText(resolved(arguments.file));
    console.print({{"path", path}, {"colors", toJson(colors)}},
                  {QStringLiteral("Wrote %1 to %2.").arg(counted(std::ssize(colors), "color"), path)});
}

} // namespace

void addPaletteCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& palette =
        *app.add_subcommand("palette", "Show, learn, switch or export the colors that search works with")
             ->require_subcommand(1);
    CLI::App& showing =
        *palette.add_subcommand("show", "Show the palette in use, with each color's share and idf in this library");
    showing.footer("JSON: {\"palette\", \"colors\": [{\"hex\", \"lab\", \"share\", \"idf\", \"library_idf\"}]}");
    showing.callback([&console] { show(console); });

    CLI::App& learning = *palette.add_subcommand("learn", "Learn a palette from the library's thumbnails, and use it");
    learning.add_option("--size", arguments->size, "How many colors, from 16 to 1024 (default: 256)")
        ->check(CLI::Range(Palette::smallestSize, Palette::largestSize, ""))
        ->type_name("N");
    learning.add_flag("--compare", arguments->keepCurrent,
                      "Only compare it with the built-in palette, without switching to it");
    learning.footer(
        "JSON: {\"palette\", \"size\", \"error\", \"built_in_error\"}, the errors being mean color differences");
    learning.callback([&console, arguments] { learn(console, *arguments); });

    CLI::App& use = *palette.add_subcommand("use", "Switch between the built-in and the learned palette");
    addChoice(use, "palette", arguments->choice,
              {{"built-in", PaletteChoice::BuiltIn}, {"learned", PaletteChoice::Learned}}, "Which one")
        ->required();
    use.callback([&console, arguments] {
        usePalette(console.library(), arguments->choice, console.job());
        console.print({{"palette", nameOf(arguments->choice)}},
                      {QStringLiteral("The %1 palette is in use.").arg(nameOf(arguments->choice))});
    });

    CLI::App& exporting =
        *palette.add_subcommand("export", "Write colors as a GIMP palette (.gpl), CSS (.css) or a strip (.png)");
    exporting.add_option("file", arguments->file, "The file to write")->required()->type_name("FILE");
    exporting
        .add_option("--of", arguments->source,
                    "The main colors of this picture or indexed folder, instead of the palette")
        ->type_name("PATH");
    exporting.footer("Example: tinct-cli palette export sunset.css --of sunset.jpg\n"
                     "JSON: {\"path\", \"colors\": [{\"hex\", \"share\"}]}");
    exporting.callback([&console, arguments] { exportTo(console, *arguments); });
}

} // namespace tinct::cli
