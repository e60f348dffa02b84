#pragma once

#include "core/imaging/Decoders.h"
#include "core/imaging/Signatures.h"

namespace tinct {

/// Decodes HEIC, AVIF, JPEG XL, RAW or TIFF. Their libraries take 7 ms to load, and most processes never meet such a
/// file, so their decoders (codecs/) are a module that the first call loads. Throws FileError if it cannot be loaded.
[[nodiscard]] Decoded decodeInModule(Container container, ByteView file, const DecodeOptions& options);

/// The module's one symbol.
extern "C" Q_DECL_EXPORT decltype(decodeInModule)* const tinctModuleDecoder;

} // namespace tinct
