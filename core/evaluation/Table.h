#pragma once

#include <QJsonObject>
#include <QStringList>

#include <span>
#include <vector>

namespace tinct::evaluation {

struct Column {
    static constexpr int text = -1;

    QString key; ///< In JSON and CSV.
    QString heading;
    int decimals = text;

    [[nodiscard]] bool isNumeric() const { return decimals != text; }

    /// Whether it quotes the paper, where all others are measured.
    [[nodiscard]] bool isPublished() const { return key.startsWith(u"published"); }

    /// A row's value as people read it. Empty if it has none.
    [[nodiscard]] QString cellOf(const QJsonObject& row) const;
};

/// Some columns drawn as lines over the table's first column.
struct Chart {
    QString title;
    std::vector<Column> lines;
};

struct Table {
    QString id;
    QString title;
    QString caption;
    std::vector<Column> columns;
    std::vector<QJsonObject> rows; ///< By the columns' keys.
    std::vector<Chart> charts;

    /// The title and the rows in aligned columns, for a terminal.
    [[nodiscard]] QStringList toLines() const;

    /// Each row with the table's id, and its numbers to four decimals.
    [[nodiscard]] std::vector<QJsonObject> toRecords() const;
};

/// One CSV table of all their records, with a column for each key that any has.
[[nodiscard]] QByteArray tablesToCsv(std::span<const Table> tables);

} // namespace tinct::evaluation
