#pragma once

#include "core/base/Bytes.h"
#include "core/features/Region.h"

#include <QSize>

#include <optional>

namespace tinct {

/// A visual word. Words come in pairs that differ in their lowest bit: where a picture has one, its mirror image has
/// the other, with the same codes. So mirrored copies are found from the stored features alone.
using Word = std::uint16_t;
constexpr std::size_t wordCount = 65536;

using ShapeCode = std::uint64_t; ///< Where a SIFT descriptor lies within its word (Hamming embedding).
using ColorCode = std::uint32_t; ///< The binary signature of the colors in a region.

/// A Region in eight bytes: its center to 1/32 pixel, below 2,048, and its axes to about 1%.
class PackedRegion {
public:
    PackedRegion() = default;
    explicit PackedRegion(const Region& region);

    [[nodiscard]] Region unpacked() const;

    /// Equal for regions with the same center.
    [[nodiscard]] std::uint32_t place() const { return std::uint32_t{m_y} << 16U | m_x; }

    friend bool operator==(const PackedRegion&, const PackedRegion&) = default;

private:
    std::uint16_t m_x = 0;
    std::uint16_t m_y = 0;
    std::uint32_t m_axes = 0; ///< Four signed 7-bit values above a shared 4-bit exponent.
};

/// What is kept of a picture for matching it: an entry for each feature in each array, in the order of the words.
/// A query lists a region several times, once for each word that it is near.
struct LocalFeatures {
    static constexpr std::size_t mostFeatures = 16384;

    QSize size{1, 1}; ///< Of the picture that the regions are in.
    std::vector<Word> words;
    std::vector<ShapeCode> shapes;
    std::vector<ColorCode> colors;
    std::vector<PackedRegion> regions;

    [[nodiscard]] std::size_t count() const { return words.size(); }

    /// The stored form, 22 bytes a feature.
    [[nodiscard]] Bytes toBytes() const;

    /// Throws Error if the bytes are damaged.
    [[nodiscard]] static LocalFeatures fromBytes(ByteView bytes);

    /// Nothing if the bytes are empty or damaged, for callers that go on without that photo.
    [[nodiscard]] static std::optional<LocalFeatures> tryFromBytes(ByteView bytes);

    friend bool operator==(const LocalFeatures&, const LocalFeatures&) = default;
};

} // namespace tinct
