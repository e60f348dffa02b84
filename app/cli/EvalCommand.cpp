#include "app/cli/Commands.h"

#include "core/evaluation/Methods.h"
#include "core/evaluation/Paper.h"

#include <map>
#include <set>

namespace tinct::cli {
namespace {

using namespace evaluation;

struct Arguments {
    std::map<Protocol, std::string> folders;
    std::vector<std::string> methods;
    std::vector<std::string> training;
    std::vector<std::string> distractors;
    std::vector<std::string> exports;
};

/// Several passes over the photos meet the same bad file, which is mentioned once.
Observer observerFor(Console& console)
{
    struct Said {
        std::mutex mutex;
        std::set<QString> messages;
    };
    return {console.job(), [&console, said = std::make_shared<Said>()](const QString& message) {
                if (const std::scoped_lock lock(said->mutex); said->messages.insert(message).second) {
                    console.note(message);
                }
            }};
}

QJsonObject toJson(const Benchmark& benchmark)
{
    const auto distractors = static_cast<qint64>(benchmark.distractorCount());
    return {{"protocol", nameOf(benchmark.protocol)},
            {"photos", std::ssize(benchmark.photos) - distractors},
            {"queries", qint64{std::ssize(benchmark.queries)}},
            {"distractors", distractors},
            {"missing", QJsonArray::fromStringList(benchmark.missing)}};
}

QStringList toLines(const Benchmark& benchmark)
{
    constexpr qsizetype mostNamed = 4;
    const qsizetype unnamed = benchmark.missing.size() - mostNamed;
    QStringList lines{benchmark.summary()};
    if (!benchmark.missing.isEmpty()) {
        lines << "  Missing: " + benchmark.missing.mid(0, mostNamed).join(", ")
                     + (unnamed > 0 ? QStringLiteral(" and %1 more, which --json lists.").arg(unnamed) : ".");
    }
    return lines;
}

/// `shared` goes into each line of JSON.
void print(Console& console, const Table& table, const QJsonObject& shared = {})
{
    if (!console.json) {
        console.print({}, QStringList{""} + table.toLines());
        return;
    }
    for (QJsonObject& record : table.toRecords()) {
        for (const QString& key : shared.keys()) {
            record[key] = shared[key];
        }
        console.print(record, {});
    }
}

void runMethods(Console& console, Protocol protocol, const Arguments& arguments)
{
    std::ranges::for_each(arguments.exports, checkExportable);
    const Observer observer = observerFor(console);
    const std::array benchmarks{
        loadBenchmark(protocol, arguments.folders.at(protocol), toPaths(arguments.distractors), observer)};
    for (const QString& line : toLines(benchmarks[0])) {
        console.note(line);
    }
    std::optional<TrainingPhotos> training;
    if (!arguments.training.empty()) {
        training = forTraining(unscoredPhotosBelow(toPaths(arguments.training), benchmarks, observer), observer);
    }
    std::vector<evaluation::Method> methods;
    for (const std::string& name : arguments.methods) {
        methods.push_back(*std::ranges::find_if(allMethods, [&](auto each) { return nameOf(each) == name.c_str(); }));
    }
    if (methods.empty()) {
        std::ranges::copy(methodsFor(protocol), std::back_inserter(methods));
    }

    const Report report = compareMethods(benchmarks[0], methods, training, observer);
    print(console, report.tables.front(), toJson(benchmarks[0]));
    for (const std::string& file : arguments.exports) {
        exportReport(report, benchmarks, file);
    }
}

void runPaper(Console& console, const Arguments& arguments)
{
    std::ranges::for_each(arguments.exports, checkExportable);
    const Observer observer = observerFor(console);
    std::vector<Benchmark> benchmarks;
    for (const auto& [protocol, folder] : arguments.folders) {
        if (!folder.empty()) {
            const Benchmark& benchmark = benchmarks.emplace_back(loadBenchmark(protocol, folder, {}, observer));
            QJsonObject record = toJson(benchmark);
            record["table"] = "sets";
            console.print(record, toLines(benchmark));
        }
    }
    if (benchmarks.empty()) {
        throw CLI::RequiredError("--holidays, --ukb or --groups");
    }
    const PaperSetup setup{
        benchmarks, forTraining(unscoredPhotosBelow(toPaths(arguments.training), benchmarks, observer), observer),
        unscoredPhotosBelow(toPaths(arguments.distractors), benchmarks, observer)};

    const Report report = reproducePaper(setup, observer);
    for (const Table& table : report.tables) {
        print(console, table);
    }
    for (const QString& note : report.notes) {
        console.note(note);
    }
    for (const std::string& file : arguments.exports) {
        exportReport(report, benchmarks, file);
    }
}

CLI::Option* addRepeatable(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                           const std::string& type, const std::string& description)
{
    return command.add_option(name, values, description + "; may be repeated")
        ->type_name(type)
        ->allow_extra_args(false);
}

void addExportOption(CLI::App& command, Arguments& arguments)
{
    addRepeatable(command, "--export", arguments.exports, "FILE",
                  "Also write the figures as a table (.csv), or as a report with the worst queries (.html)");
}

std::string folderDescription(Protocol protocol)
{
    return std::array{"INRIA Holidays, or a part of it", "The UKB set, or a part of it",
                      "Any photos, with a subfolder for each group that belongs together",
                      "Oxford Buildings or a set like it: the photos, and their ground truth"}
        .at(static_cast<std::size_t>(protocol));
}

void addProtocolCommand(CLI::App& parent, Console& console, Protocol protocol)
{
    constexpr std::array descriptions{
        "Score methods by the Holidays protocol: mean average precision, in %",
        "Score methods by the UKB protocol: right answers among the first four",
        "Score methods on your own photos: mean average precision, in %",
        "Score searches for a region by the Oxford protocol: mean average precision, in %"};
    const auto arguments = std::make_shared<Arguments>();
    const std::string name = nameOf(protocol).toStdString();
    std::vector<std::string> methods;
    for (const evaluation::Method method : methodsFor(protocol)) {
        methods.push_back(nameOf(method).toStdString());
    }

    CLI::App& command = *parent.add_subcommand(name, descriptions.at(static_cast<std::size_t>(protocol)));
    command.add_option("folder", arguments->folders[protocol], folderDescription(protocol))
        ->required()
        ->type_name("FOLDER");
    addRepeatable(command, "--method", arguments->methods, "NAME", "Score this method, and not all of them")
        ->delimiter(',')
        ->check(CLI::IsMember(methods));
    addRepeatable(command, "--distractors", arguments->distractors, "FOLDER", "Unrelated photos to search among too");
    const bool hasPublished = protocol != Protocol::Oxford;
    if (hasPublished) {
        addRepeatable(
            command, "--train", arguments->training, "FOLDER",
            "Other photos for boc, bow, he and lboc to learn from, in place of the models that ship with Tinct");
    }
    addExportOption(command, *arguments);
    command.footer(
        std::string("color, local and best run as in `search`, on a temporary library.")
        + (hasPublished ? " The others are as published." : "") + "\nExample: tinct-cli eval " + name + " ~/" + name
        + (hasPublished ? " --method lboc,best\n" : " --method best\n")
        + R"(JSON: a line a method, {"method", "score", "protocol", "photos", "queries", "distractors", "missing"})");
    command.callback([&console, protocol, arguments] { runMethods(console, protocol, *arguments); });
}

void addPaperCommand(CLI::App& parent, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *parent.add_subcommand("paper", "Reproduce every table and figure of the bag-of-colors paper");
    for (const Protocol protocol : protocols) {
        command
            .add_option("--" + nameOf(protocol).toStdString(), arguments->folders[protocol],
                        folderDescription(protocol))
            ->type_name("FOLDER");
    }
    addRepeatable(command, "--train", arguments->training, "FOLDER",
                  "Other photos to learn palettes and visual words from (required)")
        ->required();
    addRepeatable(command, "--distractors", arguments->distractors, "FOLDER",
                  "Unrelated photos to add in steps, comparing he with lboc");
    addExportOption(command, *arguments);
    command.footer("Example: tinct-cli eval paper --holidays holidays --ukb ukb --train flickr --export report.html\n"
                   R"(JSON: a line a row, {"table", ...} with a key for each of that table's columns)");
    command.callback([&console, arguments] { runPaper(console, *arguments); });
}

} // namespace

void addEvalCommand(CLI::App& app, Console& console)
{
    CLI::App& command = *app.add_subcommand("eval", "Measure search methods on photos whose right answers are known");
    command.require_subcommand(1);
    for (const Protocol protocol : protocols) {
        addProtocolCommand(command, console, protocol);
    }
    addProtocolCommand(command, console, Protocol::Oxford);
    addPaperCommand(command, console);
}

} // namespace tinct::cli
