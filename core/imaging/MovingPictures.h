#pragma once

#include "core/base/Bytes.h"

namespace tinct {

/// Whether a file may hold more than its first picture: an animation, or the video of a motion photo. It errs toward
/// yes, and says so of every JPEG XL, whose header is not read here.
[[nodiscard]] bool mayHoldMotion(ByteView file);

} // namespace tinct
