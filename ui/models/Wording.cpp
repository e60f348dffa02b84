#include "ui/models/Wording.h"

#include <QDateTime>
#include <QLocale>
#include <QObject>
#include <QSize>

namespace tinct {

QString fileNameText(const Path& path)
{
    return toText(path.has_filename() ? path.filename() : path).replace(u'\n', u' ');
}

QString photoCountText(std::int64_t count)
{
    return count == 1 ? QObject::tr("1 photo") : QObject::tr("%L1 photos").arg(count);
}

QString videoCountText(std::int64_t count)
{
    return count == 1 ? QObject::tr("1 video") : QObject::tr("%L1 videos").arg(count);
}

QString bytesText(std::int64_t bytes)
{
    return QLocale().formattedDataSize(bytes, bytes < 1'000'000 ? 0 : 1, QLocale::DataSizeSIFormat);
}

QString dimensionsText(QSize size)
{
    const double megapixels = 1e-6 * size.width() * size.height();
    const QString sides = QStringLiteral("%1 × %2").arg(size.width()).arg(size.height());
    return megapixels < 0.1 ? sides
                            : QObject::tr("%1 · %L2 MP").arg(sides).arg(megapixels, 0, 'f', megapixels < 10 ? 1 : 0);
}

QString dateTimeText(const QDateTime& wallClock)
{
    const QLocale locale;
    return locale.toString(wallClock.date(), QObject::tr("d MMM yyyy")) + QStringLiteral(", ")
         + locale.toString(wallClock.time(), QObject::tr("HH:mm"));
}

QString percentText(double share)
{
    return QObject::tr("%L1%").arg(share * 100, 0, 'f', share > 0 && share < 0.01 ? 1 : 0);
}

QString plainToolTip(const QString& text)
{
    return QStringLiteral("<p style='white-space:pre'>%1</p>").arg(text.toHtmlEscaped());
}

QString plainMenuText(QString text)
{
    return text.replace(u'&', QStringLiteral("&&")).replace(u'\t', u' ').replace(u'\n', u' ');
}

} // namespace tinct
