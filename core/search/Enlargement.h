#pragma once

#include "core/search/Reduction.h"

namespace tinct {

/// Whether `large` shows detail that no enlarging of `small` could give, and that is more than the noise of its own
/// compression. Neither sharpening an enlargement nor adding grain to it gives such detail.
[[nodiscard]] bool hasDetailBeyond(const SavedPicture& large, const SavedPicture& small);

} // namespace tinct
