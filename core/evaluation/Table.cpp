#include "core/evaluation/Table.h"

#include "core/base/Csv.h"

#include <QLocale>
#include <QVariant>

#include <algorithm>
#include <cmath>

namespace tinct::evaluation {

QString Column::cellOf(const QJsonObject& row) const
{
    const QJsonValue value = row[key];
    return value.isDouble() ? QLocale(QLocale::English).toString(value.toDouble(), 'f', decimals) : value.toString();
}

QStringList Table::toLines() const
{
    QStringList lines(std::ssize(rows) + 1);
    for (const Column& column : columns) {
        QStringList cells{column.heading};
        for (const QJsonObject& row : rows) {
            cells << column.cellOf(row);
        }
        const qsizetype width = std::ranges::max(cells, {}, &QString::size).size();
        for (qsizetype i = 0; i < cells.size(); ++i) {
            lines[i] += &column == &columns.front() ? "" : "  ";
            lines[i] += column.isNumeric() ? cells[i].rightJustified(width) : cells[i].leftJustified(width);
        }
    }
    return title.isEmpty() ? lines : QStringList{title} + lines;
}

std::vector<QJsonObject> Table::toRecords() const
{
    std::vector<QJsonObject> records;
    for (const QJsonObject& row : rows) {
        QJsonObject& record = records.emplace_back(QJsonObject{{"table", id}});
        for (const Column& column : columns) {
            const QJsonValue value = row[column.key]; // Where it is undefined, the key is left out.
            record.insert(column.key, value.isDouble() ? std::round(1e4 * value.toDouble()) / 1e4 : value);
        }
    }
    return records;
}

QByteArray tablesToCsv(std::span<const Table> tables)
{
    QStringList keys{"table"};
    for (const Table& table : tables) {
        std::ranges::transform(table.columns, std::back_inserter(keys), &Column::key);
    }
    keys.removeDuplicates();
    QList<QStringList> lines{keys};
    for (const Table& table : tables) {
        for (const QJsonObject& record : table.toRecords()) {
            std::ranges::transform(keys, std::back_inserter(lines.emplaceBack()),
                                   [&](const QString& key) { return record[key].toVariant().toString(); });
        }
    }
    return toCsv(lines);
}

} // namespace tinct::evaluation
