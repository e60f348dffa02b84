#pragma once

#include <QImage>

namespace tinct {

/// Whether much of a picture is one exact shade, as paper and windows are and photos are not.
[[nodiscard]] bool isPage(const QImage& pixels);

} // namespace tinct
