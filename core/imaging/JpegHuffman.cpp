#include "core/imaging/JpegHuffman.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::ptrdiff_t chunkBytes = 8192; ///< Small enough to share the first-level cache with the tables.

} // namespace

JpegScan::JpegScan(ByteView data)
    : m_unread(data)
    , m_buffer(chunkBytes + reach)
    , m_end(m_buffer.data())
{
}

JpegScan::Cursor JpegScan::load(Cursor cursor)
{
    const unsigned bitsLeft = cursor.bitsLeftInByte();
    const std::uint8_t* first = cursor.position() - (bitsLeft > 0 ? 1 : 0);
    const std::size_t kept = m_end - first;
    std::memmove(m_buffer.data(), first, kept);
    m_end = m_buffer.data() + kept;

    for (const std::uint8_t* full = m_buffer.data() + chunkBytes; m_end < full && !m_unread.empty();) {
        const std::size_t most = std::min<std::size_t>(full - m_end, m_unread.size());
        const auto* special = static_cast<const std::uint8_t*>(std::memchr(m_unread.data(), 0xFF, most));
        const std::size_t plain = special != nullptr ? special - m_unread.data() : most;
        m_end = std::copy_n(m_unread.data(), plain, m_end);
        m_unread = m_unread.subspan(plain);
        if (special != nullptr) {
            if (m_unread.size() < 2 || m_unread[1] != 0) {
                break; // A marker.
            }
            *m_end++ = 0xFF;
            m_unread = m_unread.subspan(2);
        }
    }

    Cursor moved = start();
    moved.refill();
    moved.skip((8 - bitsLeft) % 8);
    return moved;
}

bool JpegScan::restart(Cursor cursor)
{
    constexpr int firstRestartMarker = 0xD0;
    if (cursor.position() != m_end || m_unread.size() < 2 || m_unread[0] != 0xFF
        || (m_unread[1] & ~7) != firstRestartMarker) {
        return false;
    }
    m_unread = m_unread.subspan(2);
    m_end = m_buffer.data();
    return true;
}

JpegHuffman::JpegHuffman(std::span<const std::uint8_t, 16> counts, std::span<const std::uint8_t, 256> values)
{
    std::ranges::copy(values, m_values.begin());
    unsigned offset = 0;
    for (unsigned length = 1; length <= 16; ++length) {
        m_limits[length] = m_limits[length - 1] + (unsigned(counts[length - 1]) << (16 - length));
        m_offsets[length] = offset;
        offset += counts[length - 1];
    }
    for (unsigned bits = 0; bits < m_symbols.size(); ++bits) {
        if (const Symbol symbol = search(bits << (16 - symbolBits)); symbol.length <= symbolBits) {
            m_symbols[bits] = symbol;
        }
    }
}

JpegHuffman::Symbol JpegHuffman::search(unsigned sixteenBits) const
{
    const auto length = 1 + unsigned(std::count_if(m_limits.begin() + 1, m_limits.end(), [=](unsigned limit) {
                            return limit <= sixteenBits;
                        }));
    if (length > 16) {
        return {};
    }
    const unsigned index = m_offsets[length] + ((sixteenBits - m_limits[length - 1]) >> (16 - length));
    return {std::uint8_t(length), m_values[index % m_values.size()]};
}

void JpegHuffman::prepareLeaps()
{
    for (unsigned bits = 0; bits < m_leaps.size(); ++bits) {
        // Only a symbol's code has to be among the known bits. The coefficient after it is skipped unseen.
        unsigned used = 0;
        unsigned passed = 0;
        while (used < leapBits && passed < Leap::endOfBlock) {
            const unsigned next = (bits << (16 - leapBits + used)) & 0xFFFFU;
            const Symbol known = m_symbols[next >> (16 - symbolBits)];
            const Symbol symbol = known.length != 0 ? known : search(next);
            if (symbol.length == 0 || used + symbol.length > leapBits || passed + symbol.run() + 1 >= 64) {
                break;
            }
            used += symbol.length + symbol.size();
            passed += symbol.endsBlock() ? Leap::endOfBlock : symbol.run() + 1;
            m_leaps[bits] = {std::uint8_t(used), std::uint8_t(passed)};
        }
    }
}

} // namespace tinct
