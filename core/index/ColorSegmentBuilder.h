#pragma once

#include "core/base/Job.h"
#include "core/index/ColorSegment.h"

namespace tinct {

/// Makes a ColorSegment where it is to lie, so that its rows never have to fit in memory.
class ColorSegmentBuilder {
public:
    using Key = std::pair<ContentId, ContentHash>;
    /// The colors of one of the contents. It is called from several threads at once.
    using Source = std::function<ColorDescription(ContentId)>;

    /// `keys` are by rising id.
    ColorSegmentBuilder(int paletteSize, std::vector<Key> keys, Source source);

    [[nodiscard]] std::size_t byteCount() const;

    /// Writes into `byteCount()` zeros.
    void write(std::span<std::uint8_t> out, const Job& job = {}) const;

    /// Writes into memory.
    [[nodiscard]] ColorSegment build() const;

private:
    std::uint32_t m_paletteSize;
    std::vector<Key> m_keys;
    Source m_source;
};

} // namespace tinct
