#pragma once

#include "core/imaging/Decoders.h"
#include "core/imaging/inventory/FileParts.h"

// The decoders in the module that CodecModule.h loads.

namespace tinct {

[[nodiscard]] Decoded decodeHeif(ByteView file, const QString& format, const DecodeOptions& options);
[[nodiscard]] Decoded decodeJpegXl(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeRaw(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeTiff(ByteView bytes, const DecodeOptions& options);

[[nodiscard]] FileParts heifParts(ByteView file);
[[nodiscard]] FileParts jpegXlParts(ByteView file);
[[nodiscard]] FileParts rawParts(ByteView file);
[[nodiscard]] FileParts tiffParts(ByteView bytes);

/// Whether a file with a TIFF header is a camera's RAW file.
[[nodiscard]] bool isRawTiff(ByteView file);

} // namespace tinct
