#include "core/evaluation/Report.h"

#include "core/base/Error.h"
#include "core/base/FileDescriptor.h"
#include "core/evaluation/HtmlReport.h"

#include <algorithm>

#include <unistd.h>

namespace tinct::evaluation {
namespace {

constexpr std::size_t shownQueries = 5;
constexpr std::size_t shownMisses = 2;

QString extensionOf(const Path& file)
{
    return toText(file.extension()).toLower();
}

FailedQuery failureOf(const Benchmark& benchmark, const QueryOutcome& outcome)
{
    using enum FailedQuery::Role;
    const RegionQuery question = benchmark.question(outcome.query);
    FailedQuery failure{benchmark.protocol == Protocol::Ukb ? QObject::tr("%1 of 4").arg(outcome.score)
                                                            : QObject::tr("AP %1%").arg(outcome.score, 0, 'f', 1),
                        {{Query, benchmark.photos[question.photo].path}}};
    for (const std::size_t photo : outcome.first) {
        if (photo < benchmark.photos.size()) {
            failure.photos.emplace_back(std::ranges::count(question.right, photo) > 0 ? Right : Wrong,
                                        benchmark.photos[photo].path);
        }
    }
    const std::size_t most = failure.photos.size() + shownMisses;
    for (const std::size_t photo : question.right) {
        if (std::ranges::count(outcome.first, photo) == 0 && failure.photos.size() < most) {
            failure.photos.emplace_back(Missed, benchmark.photos[photo].path);
        }
    }
    return failure;
}

} // namespace

Failures worstQueries(const Benchmark& benchmark, const Outcome& outcome, const QString& method)
{
    Failures failures{QObject::tr("Worst queries of “%1” in %2").arg(method, toText(benchmark.folders[0].filename()))};
    const double perfect = benchmark.protocol == Protocol::Ukb ? 4 : 100;
    for (const QueryOutcome& query : outcome.queries) {
        if (query.score < perfect && failures.queries.size() < shownQueries) {
            failures.queries.push_back(failureOf(benchmark, query));
        }
    }
    return failures;
}

void checkExportable(const Path& file)
{
    if (!QStringList{".csv", ".html", ".htm"}.contains(extensionOf(file))) {
        throw Error(QObject::tr("%1: the name must end in .csv or .html.").arg(toText(file)));
    }
    if (::access(resolved(file).parent_path().c_str(), W_OK) != 0) {
        throw FileError(file, errno);
    }
}

void exportReport(const Report& report, std::span<const Benchmark> benchmarks, const Path& file)
{
    checkExportable(file);
    writeFile(file, bytesOf(extensionOf(file) == u".csv" ? tablesToCsv(report.tables) : htmlOf(report, benchmarks)));
}

} // namespace tinct::evaluation
