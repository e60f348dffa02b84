#pragma once

#include "core/base/Path.h"

class QDateTime;
class QSize;

namespace tinct {

/// The last part of a path, on one line.
[[nodiscard]] QString fileNameText(const Path& path);

/// "1 photo", "4,120 photos".
[[nodiscard]] QString photoCountText(std::int64_t count);

/// "1 video", "12 videos".
[[nodiscard]] QString videoCountText(std::int64_t count);

/// "3.4 MB".
[[nodiscard]] QString bytesText(std::int64_t bytes);

/// "4000 × 3000 · 12 MP".
[[nodiscard]] QString dimensionsText(QSize size);

/// A wall clock that is held as UTC, such as Photo::taken.
[[nodiscard]] QString dateTimeText(const QDateTime& wallClock);

/// "42%", from a share between 0 and 1. Small shares get a decimal.
[[nodiscard]] QString percentText(double share);

/// Tooltips guess whether their text is markup, so a user's text goes through this.
[[nodiscard]] QString plainToolTip(const QString& text);

/// The same for menus and buttons, which take "&" for a shortcut.
[[nodiscard]] QString plainMenuText(QString text);

} // namespace tinct
