#pragma once

#include "core/color/Lab.h"
#include "core/evaluation/Scoring.h"
#include "core/evaluation/Table.h"

namespace tinct::evaluation {

struct FailedQuery {
    enum class Role : std::uint8_t { Query, Right, Wrong, Missed };

    QString score;
    std::vector<std::pair<Role, Path>> photos; ///< The query, its first results, and a few that should be among them.
};

struct Failures {
    QString title;
    std::vector<FailedQuery> queries;
};

/// All that a run found.
struct Report {
    QString title;
    QStringList notes; ///< What the figures were learned from, and how to read them.
    std::vector<Table> tables;
    std::vector<std::vector<Lab>> palettes;
    std::vector<Failures> failures;
};

/// The few queries that did worst, of those that could have done better.
[[nodiscard]] Failures worstQueries(const Benchmark& benchmark, const Outcome& outcome, const QString& method);

/// Throws Error unless exportReport() can be expected to write this file, so that a long run is not wasted.
void checkExportable(const Path& file);

/// Writes the tables (.csv), or everything as one page that needs no other file (.html).
void exportReport(const Report& report, std::span<const Benchmark> benchmarks, const Path& file);

} // namespace tinct::evaluation
