#pragma once

#include "core/imaging/Decoders.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/inventory/FileParts.h"

namespace tinct {

/// Reads HEIC, AVIF, JPEG XL, JPEG 2000, RAW and TIFF. Their libraries take 7 ms to load, and most processes never meet
/// such a file, so the code in codecs/ is a module.
struct CodecModule {
    Decoded (*decode)(Container container, ByteView file, const DecodeOptions& options);
    FileParts (*partsOf)(Container container, ByteView file);
};

/// The first call loads the module. Throws FileError if it cannot.
[[nodiscard]] const CodecModule& codecModule();

/// The module's one symbol.
extern "C" Q_DECL_EXPORT const CodecModule tinctCodecModule;

} // namespace tinct
