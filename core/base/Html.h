#pragma once

#include "core/base/Bytes.h"

#include <QByteArray>

namespace tinct {

/// Text as UTF-8 that is safe between tags and in a quoted attribute.
[[nodiscard]] QByteArray toHtml(const QString& text);

/// An encoded picture as the value of a `src` attribute.
[[nodiscard]] QByteArray dataUri(ByteView picture);

/// A whole page in Tinct's plain style, light or dark as the reader prefers, with `title` as its heading.
[[nodiscard]] QByteArray htmlPage(const QString& title, const QByteArray& style, const QByteArray& body);

} // namespace tinct
