#pragma once

#include "core/base/Bytes.h"

namespace tinct {

/// About the coarsest step to which a lossy WebP's coefficients were rounded, on JPEG's scale, from the data of its
/// "VP8 " chunk. libwebp reads it but does not tell. Any bytes give an answer.
[[nodiscard]] std::uint16_t coarsestVp8Step(ByteView frame);

} // namespace tinct
