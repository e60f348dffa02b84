#pragma once

#include <QImage>

#include <optional>

struct jpeg_decompress_struct;

namespace tinct {

/// Decodes an ordinary camera JPEG, whose header libjpeg has read, at one eighth of its size and within `atMost`.
///
/// At that size a pixel is the mean of a block, which is its first coefficient. libjpeg still spends nearly all of its
/// time on the other 63, one by one; this leaps over several at a time. It gives nothing for a file of another kind, or
/// at the first sign of damage, and leaves libjpeg as it was to decode those.
[[nodiscard]] std::optional<QImage> skimJpeg(const jpeg_decompress_struct& jpeg, int atMost);

} // namespace tinct
