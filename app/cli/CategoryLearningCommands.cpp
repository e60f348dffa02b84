#include "app/cli/CategoryCommands.h"

#include "app/cli/Records.h"
#include "core/base/Error.h"
#include "core/library/categories/CategoryExamples.h"
#include "core/library/categories/CategoryLearning.h"
#include "core/library/categories/CategoryRanking.h"

namespace tinct::cli {
namespace {

void learn(Console& console, const std::string& folder, Method method)
{
    Library& library = console.library();
    if (!folder.empty()) {
        for (const QString& problem : categories::addSubfolders(library, folder, console.job()).problems) {
            console.note("Left out " + problem);
        }
    }
    const Evaluation evaluation = categories::learn(library, method, console.job()).evaluations.front();
    QJsonArray learned;
    for (const Category& category : categories::list(library)) {
        if (const QString problem = categories::tooFewExamples(category); problem.isEmpty()) {
            learned.append(category.name);
        } else {
            console.note(problem);
        }
    }
    console.print({{"categories", learned},
                   {"method", toText(method)},
                   {"accuracy", 100 * evaluation.accuracy()},
                   {"settings", evaluation.settings}},
                  {QStringLiteral("Learned %1 %2, with %3% right in cross-validation.")
                       .arg(learned.size())
                       .arg(learned.size() == 1 ? "category" : "categories")
                       .arg(100 * evaluation.accuracy(), 0, 'f', 1)});
}

void suggest(Console& console, const std::vector<Path>& pictures)
{
    console.library().prepareToRead();
    categories::learnIfOutdated(console.library(), console.job());
    const auto results = categories::scorePictures(console.library(), pictures, console.job());
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const QString path = toText(std::filesystem::absolute(pictures[index]).lexically_normal());
        const auto& [scores, problem] = results[index];
        if (!problem.isEmpty()) {
            console.fail(problem);
            console.print({{"path", path}, {"suggestions", QJsonArray()}, {"error", problem}}, {});
            continue;
        }
        QJsonArray all;
        QStringList likely;
        for (const auto& [category, score] : scores) {
            all.append(
                QJsonObject{{"category", category}, {"score", rounded(score)}, {"likely", score >= likelyScore}});
            if (score >= likelyScore) {
                likely.append(QStringLiteral("%1 (%2)").arg(category, QString::number(score, 'f', 2)));
            }
        }
        if (likely.isEmpty()) {
            likely.append(QStringLiteral("no category; the nearest is %1 (%2)")
                              .arg(scores.front().category, QString::number(scores.front().score, 'f', 2)));
        }
        console.print({{"path", path}, {"suggestions", all}}, {path + ": " + likely.join(", ")});
    }
}

QString lineOf(const categories::Entry& entry)
{
    return QString::number(entry.score, 'f', 2) + "  " + toText(entry.path);
}

/// Gives a person something to look at while a large library is gone through. Returns whether there was anything.
bool noteBestSoFar(Console& console, CategoryId category)
{
    constexpr int mostNoted = 10;
    int noted = 0;
    for (const categories::Entry& entry : categories::entries(console.library(), category, Decision::Undecided)) {
        if (noted == mostNoted || entry.score < likelyScore) {
            break;
        }
        if (noted++ == 0) {
            console.note("The best so far, with more of the library to go through:");
        }
        console.note("  " + lineOf(entry));
    }
    return noted > 0;
}

void review(Console& console, const QString& name, std::optional<int> top)
{
    Library& library = console.library();
    const Category category = categories::named(library, name);
    if (const QString problem = categories::tooFewExamples(category); !problem.isEmpty()) {
        throw Error(problem);
    }
    categories::learnIfOutdated(library, console.job());
    bool hasNoted = false;
    categories::rankIfOutdated(library, console.job(), [&](double done) {
        constexpr double early = 0.2; // Any later, and the whole list is soon there.
        hasNoted = hasNoted || (done < early && noteBestSoFar(console, category.id));
    });
    int shown = 0;
    for (const categories::Entry& entry : categories::entries(library, category.id, Decision::Undecided)) {
        const bool isLikely = entry.score >= likelyScore;
        if (top ? shown == *top : !isLikely) {
            break;
        }
        ++shown;
        console.print({{"path", toText(entry.path)}, {"score", rounded(entry.score)}, {"likely", isLikely}},
                      {lineOf(entry)});
    }
    if (shown == 0) {
        console.note(top ? "The library has no photo left to suggest."
                         : "No other photo is likely to belong. `--top 20` lists the nearest.");
    }
}

} // namespace

void addCategoryLearningCommands(CLI::App& parent, Console& console)
{
    struct Arguments {
        std::string folder;
        Method method = Method::Best;
        std::vector<std::string> pictures;
        int top = 0;
    };
    const auto arguments = std::make_shared<Arguments>();

    CLI::App& learning = *parent.add_subcommand("learn", "Learn the categories from their examples");
    learning.footer(R"(JSON: {"categories", "method", "accuracy", "settings"}; the accuracy is cross-validated, in %)");
    learning.add_option("folder", arguments->folder, "First make a category of each subfolder of this one")
        ->type_name("FOLDER");
    std::vector<std::pair<std::string, Method>> methods;
    for (const Method method : allMethods) {
        methods.emplace_back(toText(method).toStdString(), method);
    }
    addChoice(learning, "--method", arguments->method, methods, "How to join color and shape (default: best)");
    learning.callback([&console, arguments] { learn(console, arguments->folder, arguments->method); });

    CLI::App& suggesting = *parent.add_subcommand("suggest", "Say which categories pictures belong to");
    suggesting.footer(
        R"(JSON, a line a picture, best first: {"path", "suggestions": [{"category", "score", "likely"}]})");
    suggesting.add_option("pictures", arguments->pictures, "Pictures, in the library or not")
        ->required()
        ->type_name("PICTURE");
    suggesting.callback([&console, arguments] { suggest(console, toPaths(arguments->pictures)); });

    CLI::App& reviewing =
        *parent.add_subcommand("review", "List the library's photos that likely belong to a category, best first");
    reviewing.footer(R"(JSON, a line a photo: {"path", "score", "likely"})");
    const auto name = addCategoryName(reviewing);
    const CLI::Option* top = reviewing.add_option("--top", arguments->top, "List this many, likely or not")
                                 ->check(CLI::Range(1, 200, ""))
                                 ->type_name("N");
    reviewing.callback([&console, arguments, name, top] {
        review(console, toText(*name), *top ? std::optional(arguments->top) : std::nullopt);
    });
}

} // namespace tinct::cli
