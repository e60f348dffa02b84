#pragma once

#include "core/imaging/Decode.h"

namespace tinct {

/// How to decode a file for sharpnessOf(). A thumbnail is too small to show a missed focus.
[[nodiscard]] DecodeOptions sharpnessOptions();

/// How much fine detail a picture's strongest edges have, against their coarse detail. It depends on the subject, so it
/// only ranks shots of one scene. Exposure cancels out, and sensor noise is faint beside those edges.
[[nodiscard]] float sharpnessOf(const QImage& pixels);

} // namespace tinct
