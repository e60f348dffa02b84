#pragma once

#include <QByteArray>
#include <QStringList>

namespace tinct {

/// Rows as an RFC 4180 file that spreadsheets open as UTF-8. Text that one would run as a formula gets a leading
/// apostrophe. A name that is not UTF-8 keeps its bytes; see toText().
[[nodiscard]] QByteArray toCsv(const QList<QStringList>& rows);

/// One more row for the end of such a file.
[[nodiscard]] QByteArray toCsvLine(QStringList row);

} // namespace tinct
