#pragma once

#include "core/search/Alignment.h"

namespace tinct {

/// Whether two aligned pictures are shots of one view, which is more than sharing a landmark, a typeface or a
/// watermark.
[[nodiscard]] bool isRetake(const Alignment& alignment, const LocalFeatures& query, const LocalFeatures& result);

} // namespace tinct
