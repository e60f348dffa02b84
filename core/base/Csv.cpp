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
    for (QStringList row : rows) {
        for (QString& field : row) {
            field = quoted(field);
        }
        csv += QByteArray::fromStdString(toPath(row.join(',')).native()) + "\r\n";
    }
    return csv;
}

} // namespace tinct
