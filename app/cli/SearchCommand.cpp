#include "app/cli/Commands.h"
#include "app/cli/Records.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/library/searching/ResultExport.h"
#include "core/library/searching/SavedSearches.h"
#include "core/library/workers/Extraction.h"

namespace tinct::cli {
namespace {

struct Arguments {
    std::vector<std::string> pictures;
    std::vector<std::string> moreLike;
    std::vector<std::string> lessLike;
    QRect region;
    QString colors;
    std::string sketch;
    QString saved;
    QString saveAs;
    std::string exportFile;
    std::optional<std::size_t> top;
    Query query{.top = 20};
};

struct Answer {
    QString query;
    std::vector<SearchResult> results;
    QString error;
};

QRect parseRegion(const QString& text)
{
    QList<int> numbers;
    for (const QString& part : text.split(',')) {
        bool isNumber = false;
        const int number = part.toInt(&isNumber);
        numbers << (isNumber && number < 100'000'000 ? number : -1);
    }
    if (numbers.size() != 4 || std::min(numbers[0], numbers[1]) < 0 || std::min(numbers[2], numbers[3]) < 1) {
        throw Error("Give X,Y,WIDTH,HEIGHT in pixels, such as 100,50,640,480.");
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// All of the query but the picture that it is for.
Query sharedQuery(Library& library, const Arguments& arguments)
{
    Query query = arguments.saved.isEmpty() ? arguments.query : loadSavedSearch(library, arguments.saved);
    query.top = arguments.top.value_or(query.top);
    if (arguments.query.filter != PhotoFilter()) {
        query.filter = arguments.query.filter;
    }
    for (const std::string& path : arguments.moreLike) {
        query.like.push_back(exampleFromFile(library, path));
    }
    for (const std::string& path : arguments.lessLike) {
        query.unlike.push_back(exampleFromFile(library, path));
    }
    if (!arguments.sketch.empty()) {
        query.sketch = library.readFile(arguments.sketch, workingDecodeOptions()).picture.pixels;
    }
    return query;
}

std::vector<SearchResult> answer(Library& library, const Query& query, const QString& title, const Arguments& arguments)
{
    std::vector<SearchResult> results = search(library, query);
    if (!arguments.saveAs.isEmpty()) {
        saveSearch(library, arguments.saveAs, query);
    }
    if (!arguments.exportFile.empty()) {
        exportResults(library, results, title, arguments.exportFile);
    }
    return results;
}

Answer answerForPicture(Library& library, Query query, const Path& picture, const Arguments& arguments)
{
    const QString title = toText(std::filesystem::absolute(picture).lexically_normal());
    try {
        query.like.insert(query.like.begin(), withRegion(library, exampleFromFile(library, picture), arguments.region));
        return {title, answer(library, query, title, arguments)};
    } catch (const Error& error) {
        return {title, {}, messageOf(error)};
    }
}

void print(Console& console, const Answer& answer)
{
    QJsonArray results;
    QStringList lines{answer.query};
    for (const auto& [photo, score, relation, via] : answer.results) {
        const QString path = toText(photo.path);
        if (console.json) {
            QJsonObject result{{"path", path}, {"score", rounded(score)}, {"relation", toText(relation)}};
            if (!via.empty()) {
                result["via"] = toText(via);
            }
            results.append(result);
        } else {
            lines
                << QStringLiteral("%1  %2  %3  ").arg(lines.size(), 4).arg(score, 0, 'f', 3).arg(toText(relation), -10)
                       + path + (photo.online ? "" : "  (offline)")
                       + (via.empty() ? QString() : "  (found through " + toText(via.filename()) + ')');
        }
    }
    QJsonObject record{{"query", answer.query}, {"results", results}};
    if (!answer.error.isEmpty()) {
        record["error"] = answer.error;
        console.fail(answer.error);
        lines.clear();
    } else if (answer.results.empty() && !console.library().folders().empty()) {
        console.note("No photo in the library passes the filters.");
    }
    console.print(record, lines);
}

void run(Console& console, const Arguments& arguments)
{
    if (arguments.pictures.empty() && arguments.moreLike.empty() && arguments.colors.isEmpty()
        && arguments.sketch.empty() && arguments.saved.isEmpty()) {
        throw CLI::RequiredError("A picture, --colors, --sketch or --saved");
    }
    if (arguments.pictures.size() > 1 && (!arguments.saveAs.isEmpty() || !arguments.exportFile.empty())) {
        throw CLI::ValidationError("--save and --export take one search. Give further pictures with --more-like.");
    }
    Library& library = console.library();
    if (arguments.colors.isEmpty() && arguments.saved.isEmpty()) {
        library.prepareToRead();
    }
    if (library.folders().empty()) {
        console.note("The library is empty. Add a folder with `tinct-cli index FOLDER`.");
    }
    static_cast<void>(library.snapshot()); // It loads while the worker starts, and is kept for the searches.
    const Query query = sharedQuery(library, arguments);
    if (arguments.pictures.empty()) {
        const QString title = !arguments.saved.isEmpty()  ? arguments.saved
                            : !query.like.empty()         ? toText(query.like.front().path)
                            : !arguments.colors.isEmpty() ? arguments.colors
                                                          : toText(std::filesystem::absolute(arguments.sketch));
        print(console, {title, answer(library, query, title, arguments)});
        return;
    }

    const std::size_t batchSize = 16 * static_cast<std::size_t>(coreCount());
    for (std::size_t first = 0; first < arguments.pictures.size(); first += batchSize) {
        std::vector<Answer> answers(std::min(batchSize, arguments.pictures.size() - first));
        parallelFor(answers.size(), [&](std::size_t i) {
            answers[i] = answerForPicture(library, query, arguments.pictures[first + i], arguments);
        });
        for (const Answer& each : answers) {
            print(console, each);
        }
        Console::flush();
    }
}

} // namespace

void addSearchCommand(CLI::App& app, Console& console)
{
    const auto arguments = std::make_shared<Arguments>();
    Query& query = arguments->query;
    const auto setColors = [&query, &text = arguments->colors](const QString& given) {
        query.colors = parseChosenColors(text = given);
    };

    CLI::App& command = *app.add_subcommand("search", "Find the photos most like a picture, some colors or a sketch");
    auto* pictures = command.add_option("pictures", arguments->pictures, "Pictures to search for, each on its own")
                         ->type_name("PICTURE");
    auto* method =
        addChoice(command, "--method", query.match.method,
                  {{"best", SearchMethod::Best}, {"color", SearchMethod::Color}, {"local", SearchMethod::Local}},
                  "Match by everything (the default), by global color, or by local features");
    command.add_option("--top", arguments->top, "How many results (default: 20)")
        ->check(CLI::Range(1, 100'000'000, ""))
        ->type_name("N");
    addParsed(
        command, "--region", [&region = arguments->region](const QString& text) { region = parseRegion(text); },
        "Search for this part of the upright picture, in pixels")
        ->type_name("X,Y,W,H")
        ->needs(pictures);
    auto* subject = command
                        .add_option("--subject", query.match.subjectWeight,
                                    "From 0, for the same colors, to 1, for the same subject (default: 0.5)")
                        ->check(CLI::Range(0.0, 1.0, ""))
                        ->type_name("WEIGHT");
    std::vector<std::pair<std::string, ColorMetric>> metrics;
    for (const ColorMetric each : colorMetrics) {
        metrics.emplace_back(toText(each).toStdString(), each);
    }
    auto* metric = addChoice(command, "--metric", query.match.metric, metrics,
                             "How colors are compared; any but l1 (the default) ranks the best 500 again");
    auto* direct = command.add_flag_callback(
        "--no-expand", [&query] { query.match.isExpanded = false; },
        "Answer sooner, without searching again with the photos that match");
    auto* more = command.add_option("--more-like", arguments->moreLike, "A further example; may be repeated")
                     ->type_name("PICTURE")
                     ->allow_extra_args(false);
    auto* less =
        command.add_option("--less-like", arguments->lessLike, "An example of what is not wanted; may be repeated")
            ->type_name("PICTURE")
            ->allow_extra_args(false);
    auto* colors = addParsed(command, "--colors", setColors,
                             "Search by up to five colors with shares in %, such as \"#c0392b:60,white:20\"")
                       ->type_name("LIST")
                       ->excludes(pictures, more, less, metric);
    auto* sketch = command
                       .add_option("--sketch", arguments->sketch,
                                   "Search by where the colors are in this rough picture; transparent is any color")
                       ->type_name("PICTURE")
                       ->excludes(pictures, more, less, metric, colors);
    addParsed(
        command, "--saved", [&name = arguments->saved](const QString& text) { name = text; }, "Run a saved search")
        ->type_name("NAME")
        ->excludes(pictures, colors, sketch, method, subject, metric, direct);
    addParsed(
        command, "--save", [&name = arguments->saveAs](const QString& text) { name = text; },
        "Save this search under a name")
        ->type_name("NAME")
        ->excludes(direct);
    command
        .add_option("--export", arguments->exportFile,
                    "Also write the results as a table (.csv) or a contact sheet (.html)")
        ->type_name("FILE");
    addFilterOptions(command, query.filter);
    command.footer(
        "Scores run from 0 to 1. A relation is identical, copy, edit, same-scene or similar.\n"
        "Example: tinct-cli search beach.jpg --top 5 --from 2023\n"
        "JSON: a line a picture, {\"query\", \"results\": [{\"path\", \"score\", \"relation\"}]}, with "
        "\"error\" if it could not be read. A result that was found through another photo names it in \"via\"");
    command.callback([&console, arguments] { run(console, *arguments); });
}

} // namespace tinct::cli
