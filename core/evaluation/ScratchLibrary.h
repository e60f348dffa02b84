#pragma once

#include "core/evaluation/Scoring.h"
#include "core/library/indexing/Indexing.h"
#include "core/library/searching/Query.h"

#include <QTemporaryDir>

#include <map>

namespace tinct::evaluation {

/// A benchmark indexed into a library that is thrown away, so that the product's methods are scored just as they run.
class ScratchLibrary {
public:
    /// `benchmark` must outlive it.
    ScratchLibrary(const Benchmark& benchmark, IndexDepth depth, const Observer& observer);

    /// It must not outlive the library.
    [[nodiscard]] Ranker ranker(SearchMethod method);

private:
    const Benchmark& m_benchmark;
    std::map<Path, std::size_t> m_indexes;
    QTemporaryDir m_folder;
    Library m_library;
};

} // namespace tinct::evaluation
