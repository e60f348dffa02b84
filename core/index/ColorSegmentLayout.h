#pragma once

#include "core/base/Bytes.h"
#include "core/color/Layout.h"

namespace tinct {

/// Where each array of a ColorSegment lies. The file is the magic, these two counts, and the arrays in this order.
struct ColorSegmentLayout {
    static constexpr std::string_view magic = "TINCTCS2";
    static constexpr std::size_t vectorSize =
        64; ///< Signatures start on a cache line, and are padded with zeros to it.

    std::uint32_t rowCount = 0;
    std::uint32_t paletteSize = 0;

    [[nodiscard]] std::size_t stride() const { return (paletteSize + vectorSize - 1) / vectorSize * vectorSize; }

    [[nodiscard]] static std::size_t signatures() { return vectorSize; }
    [[nodiscard]] std::size_t tieBreaks() const { return signatures() + stride() * rowCount; }
    [[nodiscard]] std::size_t contents() const { return tieBreaks() + sizeof(std::uint64_t) * rowCount; }
    [[nodiscard]] std::size_t masses() const { return contents() + sizeof(ContentId) * rowCount; }
    [[nodiscard]] std::size_t shares() const { return masses() + sizeof(std::uint16_t) * rowCount; }
    [[nodiscard]] std::size_t layouts() const { return shares() + std::size_t{paletteSize} * rowCount; }
    [[nodiscard]] std::size_t end() const { return layouts() + sizeof(ColorLayout) * rowCount; }
};

} // namespace tinct
