#include "core/evaluation/Methods.h"

#include "core/evaluation/ScratchLibrary.h"
#include "core/evaluation/WordModel.h"

#include <algorithm>

namespace tinct::evaluation {
namespace {

bool hasAny(std::span<const Method> methods, std::initializer_list<Method> wanted)
{
    return std::ranges::find_first_of(methods, wanted) != methods.end();
}

Descriptions describeFor(std::span<const Method> methods, const Benchmark& benchmark,
                         const std::optional<TrainingPhotos>& training, const Observer& observer)
{
    Describers describers{.wantsGist = hasAny(methods, {Method::Gist})};
    if (hasAny(methods, {Method::Boc})) {
        describers.codebooks = {
            training ? learnCodebook(collectDominantColors(training->count, training->photo, observer.job),
                                     Palette::builtIn().size(), observer.job)
                     : codebookOf(Palette::builtIn())};
    }
    std::optional<WordModel> learned;
    if (hasAny(methods, {Method::Bow, Method::He, Method::Lboc})) {
        describers.sift = training
                            ? &learned.emplace(learnWordModels(*training, WordModelSet::SiftOnly, observer.job).sift)
                            : &WordModel::builtIn();
    }
    return std::ranges::min(methods) < Method::Color ? describe(benchmark.photos, describers, observer)
                                                     : Descriptions();
}

Ranker rankerFor(Method method, const Descriptions& descriptions, std::optional<ScratchLibrary>& library)
{
    switch (method) {
    case Method::Gist:
        return rankerByDistance(descriptions.gists, ColorMetric::L2);
    case Method::Boc:
        return rankerByDistance(signaturesOf(descriptions.histograms.front()), ColorMetric::L1);
    case Method::Bow:
        return rankerByWords(descriptions.sift, bagOfWords);
    case Method::He:
        return rankerByWords(descriptions.sift, hammingEmbedding);
    case Method::Lboc:
        return rankerByWords(descriptions.sift, localBagOfColors);
    case Method::Color:
        return library->ranker(SearchMethod::Color);
    case Method::Local:
        return library->ranker(SearchMethod::Local);
    case Method::Best:
        break;
    }
    return library->ranker(SearchMethod::Best);
}

} // namespace

std::span<const Method> methodsFor(Protocol protocol)
{
    return std::span(allMethods).subspan(protocol == Protocol::Oxford ? static_cast<std::size_t>(Method::Color) : 0);
}

QString nameOf(Method method)
{
    constexpr std::array names{"gist", "boc", "bow", "he", "lboc", "color", "local", "best"};
    return names.at(static_cast<std::size_t>(method));
}

QString descriptionOf(Method method)
{
    const std::array texts{QObject::tr("Color GIST"),          QObject::tr("Bag of colors"),
                           QObject::tr("Bag of words"),        QObject::tr("Hamming embedding"),
                           QObject::tr("Local bag of colors"), QObject::tr("Tinct, by color"),
                           QObject::tr("Tinct, by features"),  QObject::tr("Tinct, by everything")};
    return texts.at(static_cast<std::size_t>(method));
}

Report compareMethods(const Benchmark& benchmark, std::span<const Method> methods,
                      const std::optional<TrainingPhotos>& training, const Observer& observer)
{
    const Descriptions descriptions = describeFor(methods, benchmark, training, observer);
    std::optional<ScratchLibrary> library;
    if (const Method fullest = std::ranges::max(methods); fullest >= Method::Color) {
        library.emplace(benchmark, fullest == Method::Color ? IndexDepth::ColorOnly : IndexDepth::Full, observer);
    }

    Report report{QObject::tr("Search methods on %1").arg(toText(benchmark.folders.front().filename()))};
    Table table{.id = "methods",
                .columns = {{"method", QObject::tr("Method")},
                            {"description", {}},
                            {"score", headingOf(benchmark.protocol), decimalsOf(benchmark.protocol)}}};
    for (const Method method : methods) {
        const Outcome outcome = score(benchmark, rankerFor(method, descriptions, library), observer.job);
        table.rows.push_back(
            {{"method", nameOf(method)}, {"description", descriptionOf(method)}, {"score", outcome.score}});
        report.failures.push_back(worstQueries(benchmark, outcome, nameOf(method)));
    }
    report.tables = {table};
    return report;
}

Bytes trainBaselines(const TrainingPhotos& training, const Job& job)
{
    return learnWordModels(training, WordModelSet::SiftOnly, job).sift.toBytes();
}

} // namespace tinct::evaluation
