#pragma once

#include "core/evaluation/Descriptions.h"
#include "core/evaluation/Table.h"

namespace tinct::evaluation {

/// A benchmark with its photos described.
struct Subject {
    const Benchmark& benchmark;
    Descriptions descriptions;

    /// The column of its scores, in a table that has one for each benchmark, or several told apart by `suffix`.
    [[nodiscard]] Column column(const QString& suffix = {}) const;
};

/// A row's figures in the paper. Zero where it gives none.
struct Published {
    double holidays = 0;
    double ukb = 0;
};

/// What the paper's experiments share.
struct Study {
    std::vector<Subject> subjects;
    Job job;

    /// Adds a row with a score for each subject. The table gets their columns with its first row, and each published
    /// column with its first figure.
    void addRow(Table& table, QJsonObject row, const std::function<Ranker(const Subject&)>& rankerFor,
                Published published = {}) const;

    /// A chart of each subject's column.
    void addCharts(Table& table) const;
};

} // namespace tinct::evaluation
