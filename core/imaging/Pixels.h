#pragma once

#include "core/base/Bytes.h"

#include <QImage>

namespace tinct {

/// Any QImage, such as a pasted one, in sRGB and in the format that Picture::pixels promises.
[[nodiscard]] QImage normalized(const QImage& image);

/// Resamples by area when shrinking and smoothly when enlarging. Colors hidden under transparency do not bleed.
[[nodiscard]] QImage resized(const QImage& pixels, QSize size);

/// `pixels` with a long side of at most `longSide`.
[[nodiscard]] QImage shrunk(const QImage& pixels, int longSide);

[[nodiscard]] Bytes encodePng(const QImage& pixels);

} // namespace tinct
