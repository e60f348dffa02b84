#pragma once

#include <QDateTime>

namespace tinct {

struct StatedDate {
    QDateTime wallClock;     ///< Held as UTC. Invalid if the text names no year, or a day that does not exist.
    bool isComplete = false; ///< Whether it is stated to the second. If not, it is the start of what is stated.
};

/// Reads a date as EXIF, IPTC, XMP or PNG write it. A time zone is left out, for Tinct keeps the camera's wall clock.
[[nodiscard]] StatedDate parseDate(const QString& text);

} // namespace tinct
