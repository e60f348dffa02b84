#include "core/imaging/inventory/Vp8Quantizer.h"

#include <algorithm>
#include <array>
#include <cmath>

// The sections are those of RFC 6386.

namespace tinct {
namespace {

/// The arithmetic decoder of section 7, for a header's fields, in which both values of a bit are equally likely.
class HeaderBits {
public:
    explicit HeaderBits(ByteView bytes)
        : m_bytes(bytes)
    {
        for (int bit = 0; bit < 8; ++bit) {
            shiftIn();
        }
    }

    bool flag()
    {
        const unsigned split = 1 + (m_range - 1) / 2;
        const bool isSet = m_value >= split;
        m_value -= isSet ? split : 0;
        for (m_range = isSet ? m_range - split : split; m_range < 128; m_range *= 2) {
            shiftIn();
        }
        return isSet;
    }

    int number(int bits)
    {
        int value = 0;
        while (bits-- > 0) {
            value = 2 * value + (flag() ? 1 : 0);
        }
        return value;
    }

    /// A flag, and if that is set, a magnitude and a sign.
    int optionalNumber(int bits)
    {
        if (!flag()) {
            return 0;
        }
        const int magnitude = number(bits);
        return flag() ? -magnitude : magnitude;
    }

private:
    void shiftIn()
    {
        const unsigned byte = m_position / 8 < m_bytes.size() ? m_bytes[m_position / 8] : 0;
        m_value = 2 * m_value + (byte >> (7 - m_position++ % 8) & 1U);
    }

    ByteView m_bytes;
    std::size_t m_position = 0;
    unsigned m_value = 0;
    unsigned m_range = 255;
};

/// Section 9.3. Each of four segments of the picture can have a quantizer of its own.
struct Segments {
    bool areAbsolute = false; ///< Otherwise they are added to the frame's.
    std::array<int, 4> quantizers{};
};

Segments readSegments(HeaderBits& bits)
{
    Segments segments;
    const bool hasMap = bits.flag();
    if (bits.flag()) {
        segments.areAbsolute = bits.flag();
        std::ranges::generate(segments.quantizers, [&] { return bits.optionalNumber(7); });
        for (std::size_t filter = 0; filter < segments.quantizers.size(); ++filter) {
            bits.optionalNumber(6);
        }
    }
    for (int branch = 0; hasMap && branch < 3; ++branch) {
        bits.number(bits.flag() ? 8 : 0);
    }
    return segments;
}

} // namespace

std::uint16_t coarsestVp8Step(ByteView frame)
{
    // The fields come in the order of section 19.2.
    constexpr std::size_t plainHeaderBytes = 10;
    HeaderBits bits(frame.subspan(std::min(plainHeaderBytes, frame.size())));
    bits.number(2); // The color space and the clamping.
    const Segments segments = bits.flag() ? readSegments(bits) : Segments();
    bits.number(1 + 6 + 3); // The loop filter's type, level and sharpness.
    if (const bool adjustsFilter = bits.flag(); adjustsFilter && bits.flag()) {
        for (int adjustment = 0; adjustment < 8; ++adjustment) {
            bits.optionalNumber(6);
        }
    }
    bits.number(2); // The number of partitions.
    const int base = bits.number(7);

    // The table in section 14.1 starts at 4 and rises by 1, and later faster, so this errs toward finer steps. VP8
    // scales its coefficients up twofold, but rounds more of them to zero than JPEG does, and then smooths its blocks.
    constexpr double toJpegScale = 0.75;
    constexpr int finestStep = 4;
    const int index = std::ranges::max(segments.quantizers) + (segments.areAbsolute ? 0 : base);
    return static_cast<std::uint16_t>(std::ceil(toJpegScale * (finestStep + std::clamp(index, 0, 127))));
}

} // namespace tinct
