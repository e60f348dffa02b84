#pragma once

#include "core/imaging/Decoders.h"
#include "core/imaging/codecs/TiffFile.h"
#include "core/imaging/codecs/TiffPixels.h"

namespace tinct {

/// Makes the photo current, where a file starts with a thumbnail of it. Throws Error if there is only a thumbnail.
void selectMainPicture(TiffFile& file);

/// Of the current directory. `pixels` is empty where libtiff converts them.
[[nodiscard]] ColorEncoding colorOf(const TiffFile& file, const std::optional<TiffPixels>& pixels);

/// Decodes the current directory's picture, and leaves the metadata empty.
[[nodiscard]] Decoded decodeDirectory(const TiffFile& file, const DecodeOptions& options);

[[nodiscard]] MetadataBlocks tiffMetadata(ByteView bytes);

} // namespace tinct
