#include "core/index/ColorSegment.h"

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

constexpr std::string_view magic = "TINCTCS1";

/// Rows are padded with zeros to whole vectors.
std::size_t strideFor(int paletteSize)
{
    return hwy::RoundUpTo(paletteSize, 64);
}

} // namespace

ColorSegment::Builder::Builder(int paletteSize)
    : m_paletteSize(paletteSize)
{
}

void ColorSegment::Builder::add(ContentId content, ContentHash hash, const ColorDescription& colors)
{
    m_contents.push_back(content);
    m_tieBreaks.push_back(hash.low);
    m_masses.push_back(signatureMass(colors.signature));
    m_signatures.insert(m_signatures.end(), colors.signature.begin(), colors.signature.end());
    m_signatures.resize(m_contents.size() * strideFor(m_paletteSize));
    m_shares.insert(m_shares.end(), colors.shares.begin(), colors.shares.end());
    m_layouts.push_back(colors.layout);
}

Bytes ColorSegment::Builder::finish() const
{
    ByteWriter writer;
    writer.putMagic(magic);
    writer.put(std::array<std::uint64_t, 6>{}); // The signatures then start on a cache line.
    writer.putArray(m_signatures);
    writer.putArray(m_contents);
    writer.putArray(m_tieBreaks);
    writer.putArray(m_masses);
    writer.putArray(m_shares);
    writer.putArray(m_layouts);
    return writer.take();
}

ColorSegment::ColorSegment(SharedBytes bytes, int paletteSize)
    : m_bytes(std::move(bytes))
    , m_paletteSize(paletteSize)
    , m_stride(strideFor(paletteSize))
{
    ByteReader reader(m_bytes.view(), "The color index");
    reader.expectMagic(magic);
    static_cast<void>(reader.get<std::array<std::uint64_t, 6>>());
    m_signatures = reader.viewArray<std::uint8_t>();
    m_contents = reader.viewArray<ContentId>();
    m_tieBreaks = reader.viewArray<std::uint64_t>();
    m_masses = reader.viewArray<std::uint16_t>();
    m_shares = reader.viewArray<std::uint8_t>();
    m_layouts = reader.viewArray<ColorLayout>();
    const std::size_t rows = m_contents.size();
    reader.require(m_signatures.size() == rows * m_stride && m_tieBreaks.size() == rows && m_masses.size() == rows
                   && m_shares.size() == rows * m_paletteSize && m_layouts.size() == rows);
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
