#include "core/evaluation/Study.h"

#include <QObject>

#include <algorithm>

namespace tinct::evaluation {

Column Subject::column(const QString& suffix) const
{
    const Protocol protocol = benchmark.protocol;
    return suffix.isEmpty() ? Column{nameOf(protocol), headingOf(protocol), decimalsOf(protocol)}
                            : Column{nameOf(protocol) + '_' + suffix.toLower(), headingOf(protocol) + ", " + suffix,
                                     decimalsOf(protocol)};
}

void Study::addRow(Table& table, QJsonObject row, const std::function<Ranker(const Subject&)>& rankerFor,
                   Published published) const
{
    for (const Subject& subject : subjects) {
        const Column own = subject.column();
        row[own.key] = score(subject.benchmark, rankerFor(subject), job).score;
        if (table.rows.empty()) {
            table.columns.push_back(own);
        }
        const Protocol protocol = subject.benchmark.protocol;
        const double figure = protocol == Protocol::Holidays ? published.holidays
                            : protocol == Protocol::Ukb      ? published.ukb
                                                             : 0;
        if (const QString key = "published_" + own.key; figure > 0) {
            row[key] = figure;
            if (std::ranges::count(table.columns, key, &Column::key) == 0) {
                table.columns.insert(std::ranges::find(table.columns, own.key, &Column::key) + 1,
                                     {key, QObject::tr("Published"), own.decimals});
            }
        }
    }
    table.rows.push_back(row);
}

void Study::addCharts(Table& table) const
{
    for (const Subject& subject : subjects) {
        table.charts.push_back({subject.column().heading, {subject.column()}});
    }
}

} // namespace tinct::evaluation
