#pragma once

#include "core/base/Bytes.h"
#include "core/imaging/Inventory.h"
#include "core/library/Library.h"

/// Reading the files of the library again, for the few questions that indexing leaves open.
namespace tinct {

/// One of the files that hold a content, if any is online.
[[nodiscard]] std::optional<Photo> onlineFileOf(Library& library, ContentId content);

/// Throws Error unless `found` is the hash that the photo had when it was indexed.
void requireUnchanged(const Photo& photo, ContentHash found);

/// Decodes a photo, and throws Error unless its file still holds the bytes that were indexed.
[[nodiscard]] Picture readAsIndexed(Library& library, const Photo& photo, const DecodeOptions& options, const Job& job);

/// The same for what a photo holds besides its pixels.
[[nodiscard]] Inventory inventoryAsIndexed(Library& library, const Photo& photo, const Job& job);

/// The longest side at which readInFull() still gives every pixel. At 4:3 that is 108 megapixels.
constexpr int longestFullSide = 12'000;

/// As readAsIndexed(), at the photo's own size.
[[nodiscard]] Picture readInFull(Library& library, const Photo& photo, const Job& job);

/// Reads two files side by side in bounded memory, until both end or `use` returns false. Throws FileError.
void forEachPairOfPieces(const Path& first, const Path& second, const std::function<bool(ByteView, ByteView)>& use);

} // namespace tinct
