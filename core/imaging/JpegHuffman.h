#pragma once

#include "core/base/Bytes.h"

#include <QtEndian>

#include <array>

namespace tinct {

/// The bits of a JPEG scan, without the bytes that are stuffed into it (ITU-T T.81, B.1.1.5).
class JpegScan {
public:
    /// A place in the bits. It is small, so that a decoder can keep it in registers, and it checks nothing.
    class Cursor {
    public:
        explicit Cursor(const std::uint8_t* start)
            : m_next(start)
        {
        }

        /// Makes at least 56 bits available.
        void refill()
        {
            m_bits |= qFromBigEndian<quint64>(m_next) >> m_count;
            m_next += (63 - m_count) / 8;
            m_count |= 56;
        }

        /// The next bits, of which there may be none.
        [[nodiscard]] unsigned peek(unsigned count) const { return static_cast<unsigned>(m_bits >> 1 >> (63 - count)); }

        void skip(unsigned count)
        {
            m_bits <<= count;
            m_count -= count;
        }

        /// The first byte of which no bit has been used.
        [[nodiscard]] const std::uint8_t* position() const { return m_next - m_count / 8; }

        [[nodiscard]] unsigned bitsLeftInByte() const { return m_count % 8; }

    private:
        const std::uint8_t* m_next;
        std::uint64_t m_bits = 0;
        unsigned m_count = 0;
    };

    /// How far a cursor may go between two calls of prepare(): six blocks of 64 longest codes, and a refill.
    static constexpr std::ptrdiff_t reach = 6 * 64 * 4 + 16;

    /// `data` starts after the scan's header.
    explicit JpegScan(ByteView data);

    [[nodiscard]] Cursor start() const { return Cursor(m_buffer.data()); }

    /// Puts the next `reach` bytes, or all before the next marker, in front of the cursor.
    [[nodiscard]] Cursor prepare(Cursor cursor) { return m_end - cursor.position() >= reach ? cursor : load(cursor); }

    [[nodiscard]] bool isOverrun(Cursor cursor) const { return cursor.position() > m_end; }

    /// Passes a restart marker, after which reading goes on at start(). False if the cursor is not at one.
    [[nodiscard]] bool restart(Cursor cursor);

private:
    Cursor load(Cursor cursor);

    ByteView m_unread;
    Bytes m_buffer;
    std::uint8_t* m_end;
};

/// One of a file's Huffman codes (T.81, annex C).
class JpegHuffman {
public:
    /// What a code stands for: a run of zeros, then a coefficient whose `size` bits follow the code.
    struct Symbol {
        std::uint8_t length = 0; ///< Of the code. Zero if there is no such code.
        std::uint8_t value = 0;

        [[nodiscard]] unsigned size() const { return value & 15U; }
        [[nodiscard]] unsigned run() const { return value >> 4U; }
        [[nodiscard]] bool endsBlock() const { return size() == 0 && run() != 15; }
    };

    /// Several coefficients, passed in one step.
    struct Leap {
        static constexpr unsigned endOfBlock = 128;
        static constexpr unsigned unknown = 255;

        std::uint8_t bits = 0;
        std::uint8_t coefficients = unknown; ///< Under 64, plus endOfBlock if the last symbol ends the block.
    };

    /// The number of codes of each length from 1 to 16, and their symbols in order.
    JpegHuffman(std::span<const std::uint8_t, 16> counts, std::span<const std::uint8_t, 256> values);

    [[nodiscard]] Symbol symbolAt(JpegScan::Cursor cursor) const
    {
        const Symbol symbol = m_symbols[cursor.peek(symbolBits)];
        return symbol.length != 0 ? symbol : search(cursor.peek(16));
    }

    /// At most 28 bits long.
    [[nodiscard]] Leap leapAt(JpegScan::Cursor cursor) const { return m_leaps[cursor.peek(leapBits)]; }

    /// Fills the table of leaps, which only a code for AC coefficients needs.
    void prepareLeaps();

private:
    static constexpr unsigned symbolBits = 10;
    static constexpr unsigned leapBits = 13;

    [[nodiscard]] Symbol search(unsigned sixteenBits) const;

    std::array<unsigned, 17> m_limits{};  ///< By length: the first 16-bit pattern that starts with a longer code.
    std::array<unsigned, 17> m_offsets{}; ///< By length: where its symbols start in m_values.
    std::array<std::uint8_t, 256> m_values{};
    std::array<Symbol, 1U << symbolBits> m_symbols{};
    std::array<Leap, 1U << leapBits> m_leaps{};
};

} // namespace tinct
