#include "core/base/Csv.h"

#include "core/base/Path.h"

#include <algorithm>

namespace tinct {
namespace {

QString quoted(QString field)
{
    bool isNumber = false;
    static_cast<void>(field.toDouble(&isNumber));
    if (!isNumber && !field.isEmpty() && QStringView(u"=+-@\t\r").contains(field.front())) {
        field.prepend('\'');
    }
    const bool plain = std::ranges::none_of(field, [](QChar c) { return QStringView(u"\",;\r\n").contains(c); });
    return plain ? field : '"' + field.replace('"', "\"\"") + '"';
}

} // namespace

QByteArray toCsv(const QList<QStringList>& rows)
{
    QByteArray csv = "\xEF\xBB\xBF";
    for (const QStringList& row : rows) {
        csv += toCsvLine(row);
    }
    return csv;
}

QByteArray toCsvLine(QStringList row)
{
    for (QString& field : row) {
        field = quoted(field);
    }
    return QByteArray::fromStdString(toPath(row.join(',')).native()) + "\r\n";
}

} // namespace tinct
