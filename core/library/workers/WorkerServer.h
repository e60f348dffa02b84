#pragma once

#include "core/imaging/Decode.h"

namespace tinct::worker {

using Decoder = std::function<Picture(ByteView, const DecodeOptions&)>;

/// The whole life of a worker process: answers its parent's requests, and exits when the parent goes, even from the
/// middle of a decode.
[[noreturn]] void serveParent(const Decoder& decode);

} // namespace tinct::worker
