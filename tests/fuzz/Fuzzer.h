#pragma once

#include "core/imaging/Decode.h"

// Each fuzzer defines seeds() and parse(). scripts/fuzz runs them.

namespace tinct::test {

/// Valid inputs to start from, which between them use every feature of the format.
[[nodiscard]] std::vector<Bytes> seeds();

/// It may return or throw Error. Anything else is a finding.
void parse(ByteView input);

/// A small result, as for indexing a large photo. A decode that asks for much memory is refused.
[[nodiscard]] DecodeOptions fuzzingOptions();

/// A picture with detail.
[[nodiscard]] QImage seedPicture(QSize size, bool hasAlpha = false);

} // namespace tinct::test
