#pragma once

#include "core/base/Path.h"

#include <QUrl>

#include <span>
#include <vector>

class QMimeData;

namespace tinct {

/// Unlike QUrl::fromLocalFile(), keeps names that are not UTF-8.
[[nodiscard]] QUrl fileUrl(const Path& path);

/// For a drag or the clipboard, which take ownership.
[[nodiscard]] QMimeData* mimeDataFor(std::span<const Path> files);

/// The files of this computer among what was dropped or pasted.
[[nodiscard]] std::vector<Path> filesIn(const QMimeData& data);

} // namespace tinct
