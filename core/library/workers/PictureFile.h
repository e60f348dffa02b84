#pragma once

#include "core/base/Ids.h"
#include "core/imaging/Picture.h"

namespace tinct {

/// A decoded file, and the hash of its bytes.
struct PictureFile {
    Picture picture;
    ContentHash hash;
};

} // namespace tinct
