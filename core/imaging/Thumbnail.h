#pragma once

#include "core/base/Bytes.h"

#include <QImage>

namespace tinct {

/// The long side of stored thumbnails, in pixels.
constexpr int thumbnailSide = 320;

/// Shrinks and compresses a picture, keeping its transparency.
[[nodiscard]] Bytes encodeThumbnail(const QImage& pixels);

/// Throws Error if the bytes are damaged.
[[nodiscard]] QImage decodeThumbnail(ByteView bytes);

} // namespace tinct
