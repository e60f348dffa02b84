#include "core/imaging/metadata/Dates.h"

#include <QLocale>
#include <QRegularExpression>

namespace tinct {
namespace {

/// Rewrites "Thu, 14 Jan 2021 18:31:30 GMT", which PNG recommends, with a date in numbers. Leaves other texts alone.
QString withNumericDate(const QString& text)
{
    static const QRegularExpression spelled(QStringLiteral(R"((\d{1,2} [A-Z][a-z]{2} \d{4})(.*))"));
    const QRegularExpressionMatch match = spelled.match(text);
    return match.hasMatch()
             ? QLocale::c().toDate(match.captured(1), "d MMM yyyy").toString(Qt::ISODate) + match.captured(2)
             : text;
}

} // namespace

StatedDate parseDate(const QString& text)
{
    // Everything after the year may be absent. EXIF and IPTC also write zeros or blanks for what is not known.
    static const QRegularExpression numeric(QStringLiteral(
        R"(^(?<year>\d{4})(?:[-:/.]?(?<month>\d\d?)(?:[-:/.]?(?<day>\d\d?))"
        R"((?:[T ]+(?<hour>\d\d?)[:.](?<minute>\d\d)(?:[:.](?<second>\d\d)(?:\.(?<fraction>\d+))?)?(?<half> [AP]M)?)?)?)?)"
        R"((?!\d))"));
    const QRegularExpressionMatch match = numeric.match(withNumericDate(text.trimmed()));
    const auto number = [&](QStringView name) { return match.capturedView(name).toInt(); };
    const QDate date(number(u"year"), std::max(number(u"month"), 1), std::max(number(u"day"), 1));
    if (!date.isValid()) {
        return {};
    }
    const QStringView half = match.capturedView(u"half");
    const int hour = half.isEmpty() ? number(u"hour") : number(u"hour") % 12 + (half == u" PM" ? 12 : 0);
    const int milliseconds = match.captured(u"fraction").leftJustified(3, '0', true).toInt();
    const QTime time(hour, number(u"minute"), number(u"second"), milliseconds);
    return {.wallClock = QDateTime(date, time.isValid() ? time : QTime(0, 0), Qt::UTC),
            .isComplete = time.isValid() && number(u"month") > 0 && number(u"day") > 0 && match.hasCaptured(u"second")};
}

} // namespace tinct
