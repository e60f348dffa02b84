#pragma once

#include "core/base/Bytes.h"
#include "core/base/Path.h"

namespace tinct {

/// Whether a file that is no picture is named like a video or starts like one.
[[nodiscard]] bool isVideo(const Path& path, ByteView start);

} // namespace tinct
