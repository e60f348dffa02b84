#include "core/index/ColorSegmentBuilder.h"

#include "core/base/Parallel.h"
#include "core/index/ColorSegmentLayout.h"
#include "core/index/StoredArrays.h"

#include <QObject>

#include <algorithm>

namespace tinct {

ColorSegmentBuilder::ColorSegmentBuilder(int paletteSize, std::vector<Key> keys, Source source)
    : m_paletteSize(paletteSize)
    , m_keys(std::move(keys))
    , m_source(std::move(source))
{
}

std::size_t ColorSegmentBuilder::byteCount() const
{
    return ColorSegmentLayout{static_cast<std::uint32_t>(m_keys.size()), m_paletteSize}.end();
}

void ColorSegmentBuilder::write(std::span<std::uint8_t> out, const Job& job) const
{
    const ColorSegmentLayout layout{static_cast<std::uint32_t>(m_keys.size()), m_paletteSize};
    std::ranges::copy(ColorSegmentLayout::magic, out.begin());
    putAt(out, ColorSegmentLayout::magic.size(), 0, layout);
    parallelFor(m_keys.size(), job, QObject::tr("Updating the search index"), [&](std::size_t row) {
        const auto [content, hash] = m_keys[row];
        const ColorDescription colors = m_source(content);
        std::ranges::copy(colors.signature, &out[ColorSegmentLayout::signatures() + row * layout.stride()]);
        std::ranges::copy(colors.shares, &out[layout.shares() + row * m_paletteSize]);
        putAt(out, layout.tieBreaks(), row, hash.low);
        putAt(out, layout.contents(), row, content);
        putAt(out, layout.masses(), row, static_cast<std::uint16_t>(signatureMass(colors.signature)));
        putAt(out, layout.layouts(), row, colors.layout);
    });
}

ColorSegment ColorSegmentBuilder::build() const
{
    Bytes bytes(byteCount());
    write(bytes);
    return {SharedBytes(std::move(bytes)), static_cast<int>(m_paletteSize)};
}

} // namespace tinct
