#pragma once

#include "core/imaging/Decode.h"

namespace tinct {

/// How to decode a file for differInDetail(): large enough to read the small print on a page.
[[nodiscard]] DecodeOptions closeLookOptions();

/// Whether two pictures with the same frame differ anywhere by more than resizing and compression explain. It sees what
/// thumbnails cannot: another digit on a form, or a blink in a burst.
[[nodiscard]] bool differInDetail(const QImage& first, const QImage& second);

} // namespace tinct
