#pragma once

#include "core/index/WordSegment.h"

namespace tinct {

/// Where each array of a WordSegment lies. The file is the magic, these two counts, and the arrays in this order.
struct WordSegmentLayout {
    static constexpr std::string_view magic = "TINCTWS1";

    std::uint32_t slotCount = 0;
    std::uint32_t featureCount = 0;

    [[nodiscard]] static std::size_t shapes() { return magic.size() + sizeof(WordSegmentLayout); }
    [[nodiscard]] std::size_t colors() const { return shapes() + sizeof(ShapeCode) * featureCount; }
    [[nodiscard]] std::size_t starts() const { return colors() + sizeof(ColorCode) * featureCount; }
    [[nodiscard]] std::size_t scales() const { return starts() + sizeof(std::uint32_t) * (wordCount + 1); }
    [[nodiscard]] std::size_t slotList() const { return scales() + sizeof(float) * slotCount; }
    [[nodiscard]] std::size_t end() const { return slotList() + sizeof(WordSegment::Slot) * featureCount; }
};

} // namespace tinct
