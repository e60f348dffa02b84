#pragma once

#include "core/catalog/Contents.h"
#include "core/imaging/Decode.h"
#include "core/library/workers/IndexDepth.h"

namespace tinct {

/// All that the library keeps of a picture.
struct Extraction {
    catalog::ContentRecord record;
    Bytes thumbnail;
};

/// How a file is decoded to be indexed or searched for.
[[nodiscard]] DecodeOptions workingDecodeOptions();

/// The ContentRecord::model of what extract() makes today.
[[nodiscard]] std::uint64_t currentModel(IndexDepth depth);

[[nodiscard]] Extraction extract(const Picture& picture, IndexDepth depth);

} // namespace tinct
