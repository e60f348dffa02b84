#include "app/cli/Records.h"

#include "app/cli/Console.h"

#include "core/color/ColorNames.h"

#include <cmath>

namespace tinct::cli {

QJsonObject toJson(const PhotoInfo& info)
{
    QJsonObject record{{"width", info.size.width()}, {"height", info.size.height()}, {"format", info.format}};
    for (const auto& [key, text] : {std::pair{"captured", info.captured.toString(u"yyyy-MM-ddTHH:mm:ss")},
                                    {"camera", info.camera},
                                    {"warning", info.warning}}) {
        if (!text.isEmpty()) {
            record[key] = text;
        }
    }
    return record;
}

QJsonArray toJson(std::span<const ColorShare> colors)
{
    QJsonArray array;
    for (const auto [color, share] : colors) {
        array.append(QJsonObject{{"hex", toHex(color)}, {"share", rounded(share)}});
    }
    return array;
}

QStringList toLines(std::span<const ColorShare> colors)
{
    QStringList lines;
    for (const auto [color, share] : colors) {
        lines << QStringLiteral("  %1 %2 %3%  %4")
                     .arg(toHex(color))
                     .arg(toText(ColorNames::builtIn().nameOf(color)), -6)
                     .arg(100 * share, 5, 'f', 1)
                     .arg(QString(qRound(40 * share), u'█'));
    }
    return lines;
}

double rounded(float value)
{
    return std::round(value * 1e7) / 1e7;
}

QString toLine(const MissingPhotos& missing)
{
    const QString until =
        missing.keptUntil.isValid() ? missing.keptUntil.toLocalTime().date().toString(Qt::ISODate) : "the disk is back";
    return QStringLiteral("%1: %2, kept until %3")
        .arg(toText(missing.folder), counted(missing.photos, "missing photo"), until);
}

} // namespace tinct::cli
