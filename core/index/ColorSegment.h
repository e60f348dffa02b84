#pragma once

#include "core/color/ColorDescription.h"

namespace tinct {

/// The colors of a range of contents, used in place. Each kind of data is an array of its own, so that a scan by
/// signature reads nothing else.
class ColorSegment {
public:
    /// Throws Error unless the bytes are what ColorSegmentBuilder writes for a palette of this size.
    ColorSegment(SharedBytes bytes, int paletteSize);

    /// By row, rising.
    [[nodiscard]] std::span<const ContentId> contents() const { return m_contents; }

    /// From the content's hash, so that equal scores rank alike however the library was built.
    [[nodiscard]] std::uint64_t tieBreak(std::size_t row) const { return m_tieBreaks[row]; }

    [[nodiscard]] ByteView signature(std::size_t row) const
    {
        return m_signatures.subspan(row * m_stride, m_paletteSize);
    }
    [[nodiscard]] ByteView shares(std::size_t row) const
    {
        return m_shares.subspan(row * m_paletteSize, m_paletteSize);
    }
    [[nodiscard]] const ColorLayout& layout(std::size_t row) const { return m_layouts[row]; }

    /// colorSimilarity() between `query` and as many rows, from `firstRow` on, as `similarities` holds.
    void compare(ByteView query, std::size_t firstRow, std::span<float> similarities) const;

private:
    SharedBytes m_bytes;
    std::size_t m_paletteSize;
    std::size_t m_stride = 0;
    std::vector<ContentId> m_contents; ///< A copy, so that rows are still found if the file is cut during a search.
    std::span<const std::uint64_t> m_tieBreaks;
    std::span<const std::uint16_t> m_masses;
    ByteView m_signatures;
    ByteView m_shares;
    std::span<const ColorLayout> m_layouts;
};

} // namespace tinct
