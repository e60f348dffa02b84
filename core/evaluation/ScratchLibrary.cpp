#include "core/evaluation/ScratchLibrary.h"

#include "core/base/Error.h"
#include "core/library/searching/Search.h"

namespace tinct::evaluation {
namespace {

Path pathOf(const QTemporaryDir& folder)
{
    if (!folder.isValid()) {
        throw Error(QObject::tr("Cannot make a temporary library: %1. Set TMPDIR to a folder that you may write in.")
                        .arg(folder.errorString()));
    }
    return toPath(folder.path());
}

} // namespace

ScratchLibrary::ScratchLibrary(const Benchmark& benchmark, IndexDepth depth, const Observer& observer)
    : m_benchmark(benchmark)
    , m_library(pathOf(m_folder))
{
    for (const LabelledPhoto& photo : benchmark.photos) {
        m_indexes.emplace(photo.path, m_indexes.size());
    }
    m_library.index(benchmark.folders, {.depth = depth}, observer.job);
    for (const auto& [path, reason] : m_library.status().skipped) {
        if (const auto known = m_indexes.find(path); known != m_indexes.end()) {
            leaveOut(benchmark.photos[known->second], reason, observer);
        }
    }
}

Ranker ScratchLibrary::ranker(SearchMethod method)
{
    return [this, method](std::size_t query, std::size_t depth) {
        const RegionQuery question = m_benchmark.question(query);
        const Example example =
            withRegion(m_library, exampleFromFile(m_library, m_benchmark.photos[question.photo].path), question.region);
        Ranking ranking;
        for (const SearchResult& result : search(m_library, {.like = {example}, .match = {method}, .top = depth})) {
            const auto known = m_indexes.find(result.photo.path);
            ranking.push_back(known == m_indexes.end() ? m_indexes.size() : known->second);
        }
        return ranking;
    };
}

} // namespace tinct::evaluation
