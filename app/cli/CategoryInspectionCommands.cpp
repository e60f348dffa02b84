#include "app/cli/CategoryCommands.h"

#include "app/cli/Records.h"
#include "core/base/Error.h"
#include "core/color/PngExport.h"
#include "core/library/categories/CategoryInspection.h"
#include "core/library/categories/CategoryLearning.h"

namespace tinct::cli {
namespace {

void compare(Console& console)
{
    for (const Evaluation& evaluation : categories::compareMethods(console.library(), console.job()).evaluations) {
        const QString method = toText(evaluation.method);
        const double accuracy = 100 * evaluation.accuracy();
        console.print(
            {{"method", method}, {"accuracy", accuracy}, {"settings", evaluation.settings}},
            {QStringLiteral("%1 %2%  %3").arg(method, -14).arg(accuracy, 5, 'f', 1).arg(evaluation.settings)});
    }
}

void showConfusion(Console& console)
{
    const std::optional<categories::Assessment> learned = categories::learningState(console.library()).learned;
    if (!learned) {
        throw Error("No categories have been learned yet. Run `tinct-cli categories learn` first.");
    }
    const QStringList& names = learned->names;
    for (qsizetype row = 0; row < names.size(); ++row) {
        QJsonObject guessed;
        QString line = QStringLiteral("%1 %2").arg(row + 1, 3).arg(names[row], -20);
        for (qsizetype column = 0; column < names.size(); ++column) {
            const int count = learned->evaluations.front().confusion[row][column];
            guessed[names[column]] = count;
            line += (count > 0 ? QString::number(count) : ".").rightJustified(5);
        }
        console.print({{"category", names[row]}, {"guessed", guessed}}, {line});
    }
}

void save(Console& console, const QImage& pixels, const Path& file, QJsonObject record = {})
{
    savePng(pixels, file);
    const QString path = toText(resolved(file));
    record["path"] = path;
    console.print(record, {QStringLiteral("Wrote %1.").arg(path)});
}

} // namespace

void addCategoryInspectionCommands(CLI::App& parent, Console& console)
{
    parent.add_subcommand("compare", "Cross-validate every method on the examples")
        ->footer(R"(JSON, a line a method: {"method", "accuracy", "settings"})")
        ->callback([&console] { compare(console); });
    parent
        .add_subcommand("confusion",
                        "Show what each category's examples were taken for; columns are in the rows' order")
        ->footer(R"(JSON, a line a category: {"category", "guessed": {NAME: count}})")
        ->callback([&console] { showConfusion(console); });

    struct Arguments {
        std::string picture;
        std::string output;
        int rank = 1;
    };
    const auto arguments = std::make_shared<Arguments>();
    const auto addOutput = [&](CLI::App& command) {
        command.add_option("--save", arguments->output, "The picture to write")->required()->type_name("OUT.png");
    };

    CLI::App& attention = *parent.add_subcommand("attention", "Draw where a picture's colors speak for a category");
    attention.callback([&console, arguments, name = addCategoryName(attention)] {
        Library& library = console.library();
        const CategoryId category = categories::named(library, toText(*name)).id;
        const QImage pixels = library.readFile(arguments->picture, {}).picture.pixels;
        save(console, categories::attentionOver(library, category, pixels, console.job()), arguments->output);
    });
    attention.add_option("picture", arguments->picture, "Any picture")->required()->type_name("PICTURE");
    addOutput(attention);

    CLI::App& words =
        *parent.add_subcommand("word", "Draw the patches of a Portmanteau word that speaks for a category");
    words.footer(R"(JSON: {"path", "word", "probability"})");
    words.callback([&console, arguments, name = addCategoryName(words)] {
        const CategoryId category = categories::named(console.library(), toText(*name)).id;
        const auto montages =
            categories::portmanteauMontages(console.library(), category, arguments->rank, console.job());
        if (std::ssize(montages) < arguments->rank) {
            throw Error(QStringLiteral("These categories have only %1. Choose a lower --rank.")
                            .arg(counted(std::ssize(montages), "word")));
        }
        const categories::WordMontage& montage = montages.back();
        save(console, montage.patches, arguments->output,
             {{"word", montage.word}, {"probability", rounded(montage.probability)}});
    });
    words.add_option("--rank", arguments->rank, "Take the Nth most telling word (default: 1)")
        ->check(CLI::Range(1, 100, ""))
        ->type_name("N");
    addOutput(words);
}

} // namespace tinct::cli
