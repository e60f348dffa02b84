#include "core/index/ColorSegment.h"

#include "core/index/ColorSegmentLayout.h"
#include "core/index/StoredArrays.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/index/ColorSegment.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The histogram intersections of `query` with `Rows` rows, packed at 16 bits each: no signature sums to more.
template <std::size_t Rows>
HWY_INLINE std::uint64_t intersectRows(const std::uint8_t* query, const std::uint8_t* rows, std::size_t stride)
{
    const hn::CappedTag<std::uint8_t, 64> bytes;
    using Sums = decltype(hn::SumsOf8(hn::Zero(bytes)));
    const hn::DFromV<Sums> words;
    Sums packed = hn::Zero(words);
#pragma GCC unroll 4
    for (std::size_t row = 0; row < Rows; ++row) {
        Sums sums = hn::Zero(words);
        for (std::size_t i = 0; i < stride; i += hn::Lanes(bytes)) {
            sums = hn::Add(
                sums, hn::SumsOf8(hn::Min(hn::LoadU(bytes, query + i), hn::LoadU(bytes, rows + row * stride + i))));
        }
        packed = hn::Add(packed, hn::ShiftLeftSame(sums, static_cast<int>(16 * row)));
    }
    return hn::GetLane(hn::SumOfLanes(words, packed));
}

/// The L1 distance of two signatures is their masses less twice their intersection, which takes one instruction less.
void compareSignatures(const std::uint8_t* query, std::uint32_t queryMass, const std::uint8_t* rows, std::size_t stride,
                       const std::uint16_t* masses, float* similarities, std::size_t count)
{
    const auto store = [&](std::size_t row, std::uint64_t packed) {
        const std::uint32_t both = queryMass + masses[row];
        similarities[row] = similarityFromDistance(both - 2 * static_cast<std::uint16_t>(packed), both);
    };
    std::size_t row = 0;
    for (; row + 4 <= count; row += 4) {
        const std::uint64_t packed = intersectRows<4>(query, rows + row * stride, stride);
#pragma GCC unroll 4
        for (std::size_t i = 0; i < 4; ++i) {
            store(row + i, packed >> (16 * i));
        }
    }
    for (; row < count; ++row) {
        store(row, intersectRows<1>(query, rows + row * stride, stride));
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(compareSignatures);

} // namespace

ColorSegment::ColorSegment(SharedBytes bytes, int paletteSize)
    : m_bytes(std::move(bytes))
    , m_paletteSize(paletteSize)
{
    const ByteView view = m_bytes.view();
    ByteReader reader(view, "The color index");
    reader.expectMagic(ColorSegmentLayout::magic);
    const auto layout = reader.get<ColorSegmentLayout>();
    reader.require(layout.paletteSize == m_paletteSize && layout.end() == view.size());
    m_stride = layout.stride();
    m_signatures = view.subspan(ColorSegmentLayout::signatures(), m_stride * layout.rowCount);
    m_tieBreaks = arrayAt<std::uint64_t>(view, layout.tieBreaks(), layout.rowCount);
    const auto contents = arrayAt<ContentId>(view, layout.contents(), layout.rowCount);
    m_contents.assign(contents.begin(), contents.end());
    m_masses = arrayAt<std::uint16_t>(view, layout.masses(), layout.rowCount);
    m_shares = view.subspan(layout.shares(), m_paletteSize * layout.rowCount);
    m_layouts = arrayAt<ColorLayout>(view, layout.layouts(), layout.rowCount);
}

void ColorSegment::compare(ByteView query, std::size_t firstRow, std::span<float> similarities) const
{
    alignas(64) std::array<std::uint8_t, Palette::largestSize> padded{};
    std::ranges::copy(query, padded.begin());
    HWY_DYNAMIC_DISPATCH(compareSignatures)
    (padded.data(), signatureMass(query), m_signatures.data() + firstRow * m_stride, m_stride,
     m_masses.data() + firstRow, similarities.data(), similarities.size());
}

} // namespace tinct
#endif
