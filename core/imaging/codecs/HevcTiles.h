#pragma once

#include "core/imaging/Decoders.h"
#include "core/imaging/codecs/HeifContainer.h"

#include <optional>

namespace tinct {

/// Decodes a HEIC as phones and cameras write it: opaque HEVC, whole or as a grid of tiles. Fills in the pixels, the
/// size, the container's orientation and any damage.
///
/// libheif would convert each tile to RGB, paste the whole picture together and turn it, at as great a cost as the
/// decoding itself. This holds one row of tiles, and shrinks luma and chroma as they are. It gives nothing for a file
/// of another kind. Throws HeifContainer::Damaged.
[[nodiscard]] std::optional<Decoded> decodeHevcTiles(const HeifContainer& file, const DecodeOptions& options);

} // namespace tinct
