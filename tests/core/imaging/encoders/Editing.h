#pragma once

#include "core/base/Bytes.h"

#include <string>

// Adds to finished picture files what other programs would.

namespace tinct::test {

[[nodiscard]] Bytes withInserted(Bytes file, std::size_t offset, ByteView more);
[[nodiscard]] Bytes withAppended(const Bytes& file, ByteView more);

/// These put a segment or a chunk right after the file's signature or header, but in a WebP file last.
[[nodiscard]] Bytes withJpegSegment(const Bytes& jpeg, int marker, std::string_view data);
[[nodiscard]] Bytes withPngChunk(const Bytes& png, std::string_view type, std::string_view data);
[[nodiscard]] Bytes withWebpChunk(const Bytes& webp, std::string_view type, std::string_view data);

/// `properties` are XML elements with the usual prefixes.
[[nodiscard]] std::string xmpPacket(const std::string& properties);
[[nodiscard]] Bytes withXmp(const Bytes& jpeg, const std::string& properties);

/// Datasets of IPTC's application record, by their numbers.
[[nodiscard]] Bytes withIptc(const Bytes& jpeg, const std::vector<std::pair<int, std::string>>& datasets);

} // namespace tinct::test
