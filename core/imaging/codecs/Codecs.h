#pragma once

#include "core/imaging/Decoders.h"
#include "core/imaging/inventory/FileParts.h"

// The decoders in the module that CodecModule.h loads.

namespace tinct {

[[nodiscard]] Decoded decodeHeif(ByteView file, const QString& format, const DecodeOptions& options);
[[nodiscard]] Decoded decodeJpegXl(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeJpeg2000(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeRaw(ByteView file, const DecodeOptions& options);
[[nodiscard]] Decoded decodeTiff(ByteView bytes, const DecodeOptions& options);

[[nodiscard]] FileParts heifParts(ByteView file);
[[nodiscard]] FileParts jpegXlParts(ByteView file);
[[nodiscard]] FileParts rawParts(ByteView file);
[[nodiscard]] FileParts tiffParts(ByteView bytes);

/// Whether a file with a TIFF header is a camera's RAW file.
[[nodiscard]] bool isRawTiff(ByteView file);

/// The largest preview in a RAW file with a TIFF header, found without LibRaw. It is at the size of the sensor, and has
/// the file's metadata. Nothing if there is no preview that can be read.
[[nodiscard]] std::optional<Decoded> decodeTiffPreview(ByteView bytes, const DecodeOptions& options);

/// Turns a RAW file's preview as the file says, unless it has been turned already. Sets its size to the sensor's.
void placePreview(Decoded& preview, QSize sensor, const PhotoMetadata& metadata);

/// For libraries that read through a callback: copies up to `count` bytes from `position`, and moves that on.
std::size_t readAt(ByteView file, std::uint64_t& position, void* out, std::size_t count);

} // namespace tinct
