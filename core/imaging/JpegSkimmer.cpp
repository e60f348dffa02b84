#include "core/imaging/JpegSkimmer.h"

#include "core/imaging/JpegHuffman.h"
#include "core/imaging/Shrinker.h"

#include <algorithm>
#include <cstdio>
#include <map>

#include <jpeglib.h>

namespace tinct {
namespace {

using Cursor = JpegScan::Cursor;

/// One scan of Y, Cb and Cr, whose units are one block of each chroma and up to 2 x 2 of luma.
bool isOrdinary(const jpeg_decompress_struct& jpeg)
{
    if (jpeg.progressive_mode || jpeg.arith_code || jpeg.data_precision != 8 || jpeg.jpeg_color_space != JCS_YCbCr
        || jpeg.comps_in_scan != 3 || jpeg.Ss != 0) {
        return false;
    }
    for (int i = 0; i < 3; ++i) {
        const jpeg_component_info& part = jpeg.comp_info[i];
        if (jpeg.cur_comp_info[i] != &part || std::max(part.h_samp_factor, part.v_samp_factor) > (i == 0 ? 2 : 1)
            || std::max({part.quant_tbl_no, part.dc_tbl_no, part.ac_tbl_no}) >= NUM_HUFF_TBLS
            || jpeg.quant_tbl_ptrs[part.quant_tbl_no] == nullptr || jpeg.dc_huff_tbl_ptrs[part.dc_tbl_no] == nullptr
            || jpeg.ac_huff_tbl_ptrs[part.ac_tbl_no] == nullptr) {
            return false;
        }
    }
    return true;
}

/// A block's lowest frequencies, in levels.
struct Block {
    float mean = 0;   ///< Around middle gray.
    float across = 0; ///< How far its left half is above the mean.
    float down = 0;   ///< The same for its top half.
};

/// Reads the coefficient that follows a code (T.81, F.2.2.1).
[[gnu::always_inline]] inline int takeCoefficient(Cursor& cursor, JpegHuffman::Symbol symbol)
{
    cursor.skip(symbol.length);
    const int bits = int(cursor.peek(symbol.size()));
    const int range = 1 << symbol.size();
    cursor.skip(symbol.size());
    return 2 * bits < range ? bits - range + 1 : bits;
}

class Component {
public:
    Component(const JpegHuffman& dc, const JpegHuffman& ac, const JQUANT_TBL& steps)
        : m_dc(dc)
        , m_ac(ac)
        // From the inverse DCT (T.81, A.3.3): 1/8, and the mean of the lowest cosine over half a block.
        , m_scale{0.125F * steps.quantval[0], 0.11326F * steps.quantval[1], 0.11326F * steps.quantval[DCTSIZE]}
    {
    }

    void restart() { m_previous = 0; }

    [[nodiscard]] bool metBadCode() const { return m_metBadCode; }

    /// Only a block that covers several pixels needs its slopes.
    template <bool WithSlopes>
    [[gnu::always_inline]] Block read(Cursor& cursor)
    {
        cursor.refill();
        const JpegHuffman::Symbol difference = m_dc.symbolAt(cursor);
        m_metBadCode |= difference.length == 0;
        m_previous = static_cast<std::int16_t>(m_previous + takeCoefficient(cursor, difference));

        std::array<int, 4> lowest{}; // In zigzag order. The last stands for all the others.
        unsigned position = 1;
        while (WithSlopes && position < 3) {
            cursor.refill();
            const JpegHuffman::Symbol symbol = m_ac.symbolAt(cursor);
            m_metBadCode |= symbol.length == 0;
            position += symbol.endsBlock() ? DCTSIZE2 : symbol.run();
            lowest[std::min(position++, 3U)] = takeCoefficient(cursor, symbol);
        }
        skipRest(cursor, position);
        return {m_scale.mean * float(m_previous), m_scale.across * float(lowest[1]), m_scale.down * float(lowest[2])};
    }

private:
    [[gnu::always_inline]] void skipRest(Cursor& cursor, unsigned position)
    {
        while (position < DCTSIZE2) {
            // No step takes over 31 bits, so enough are left for the lookup not to wait for the refill.
            const JpegHuffman::Leap leap = m_ac.leapAt(cursor);
            cursor.refill();
            // A full block has no end code, so what looks like more of it may be the next block.
            if (position + leap.coefficients % JpegHuffman::Leap::endOfBlock < DCTSIZE2) [[likely]] {
                cursor.skip(leap.bits);
                position += leap.coefficients;
            } else {
                const JpegHuffman::Symbol symbol = m_ac.symbolAt(cursor);
                m_metBadCode |= symbol.length == 0;
                cursor.skip(symbol.length + symbol.size());
                position += symbol.endsBlock() ? DCTSIZE2 : symbol.run() + 1;
            }
        }
    }

    const JpegHuffman& m_dc;
    const JpegHuffman& m_ac;
    Block m_scale;
    std::int16_t m_previous = 0;
    bool m_metBadCode = false;
};

/// JFIF 1.02, "Conversion to and from RGB".
void storePixel(float luma, float blue, float red, std::uint8_t* pixel)
{
    const float gray = std::clamp(luma, -128.0F, 127.0F) + 128.5F;
    const auto level = [](float value) { return static_cast<std::uint8_t>(std::clamp(int(value), 0, 255)); };
    pixel[0] = level(gray + 1.402F * red);
    pixel[1] = level(gray - 0.34414F * blue - 0.71414F * red);
    pixel[2] = level(gray + 1.772F * blue);
    pixel[3] = 255;
}

class Skimmer {
public:
    explicit Skimmer(const jpeg_decompress_struct& jpeg)
        : m_jpeg(jpeg)
        , m_scan({jpeg.src->next_input_byte, jpeg.src->bytes_in_buffer})
        , m_cursor(m_scan.start())
        , m_components{component(0), component(1), component(2)}
        , m_unitsToRestart(jpeg.restart_interval)
    {
    }

    /// For units of `Width` by `Height` luma blocks.
    template <int Width, int Height>
    std::optional<QImage> read(int atMost)
    {
        const QSize size(int(m_jpeg.image_width + DCTSIZE - 1) / DCTSIZE,
                         int(m_jpeg.image_height + DCTSIZE - 1) / DCTSIZE);
        const int unitsAcross = (size.width() + Width - 1) / Width;
        const std::ptrdiff_t rowBytes = std::ptrdiff_t(4) * Width * unitsAcross;
        Bytes rows(Height * rowBytes);
        Shrinker shrinker(size, fitted(size, atMost), {});
        while (shrinker.rowsAdded() < size.height()) {
            for (std::ptrdiff_t unit = 0; unit < unitsAcross; ++unit) {
                if (!passRestart() || !readUnit<Width, Height>(&rows[4 * Width * unit], rowBytes)) {
                    return std::nullopt;
                }
            }
            shrinker.addRows(rows.data(), rowBytes, std::min(Height, size.height() - shrinker.rowsAdded()));
        }
        return std::ranges::any_of(m_components, &Component::metBadCode) ? std::nullopt
                                                                         : std::optional(shrinker.take());
    }

private:
    const JpegHuffman& code(const JHUFF_TBL* table, bool isAc)
    {
        const auto [place, isNew] = m_codes.try_emplace(table, std::span(table->bits).subspan<1>(), table->huffval);
        if (isNew && isAc) {
            place->second.prepareLeaps();
        }
        return place->second;
    }

    Component component(int index)
    {
        const jpeg_component_info& part = m_jpeg.comp_info[index];
        return {code(m_jpeg.dc_huff_tbl_ptrs[part.dc_tbl_no], false),
                code(m_jpeg.ac_huff_tbl_ptrs[part.ac_tbl_no], true), *m_jpeg.quant_tbl_ptrs[part.quant_tbl_no]};
    }

    bool passRestart()
    {
        if (m_jpeg.restart_interval == 0 || m_unitsToRestart-- > 0) {
            return true;
        }
        m_unitsToRestart = m_jpeg.restart_interval - 1;
        std::ranges::for_each(m_components, &Component::restart);
        return m_scan.restart(std::exchange(m_cursor, m_scan.start()));
    }

    template <int Width, int Height>
    bool readUnit(std::uint8_t* pixels, std::ptrdiff_t rowBytes)
    {
        Cursor cursor = m_scan.prepare(m_cursor);
        std::array<float, std::size_t(Width) * Height> luma{};
#pragma GCC unroll 4
        for (float& mean : luma) {
            mean = m_components[0].read<false>(cursor).mean;
        }
        const Block blue = m_components[1].read<(Width * Height > 1)>(cursor);
        const Block red = m_components[2].read<(Width * Height > 1)>(cursor);
        m_cursor = cursor;

#pragma GCC unroll 4
        for (int i = 0; i < Width * Height; ++i) {
            const int x = i % Width;
            const int y = i / Width;
            const auto at = [&](const Block& block) {
                return block.mean + float(Width - 1 - 2 * x) * block.across + float(Height - 1 - 2 * y) * block.down;
            };
            storePixel(luma[i], at(blue), at(red), pixels + y * rowBytes + std::ptrdiff_t(4) * x);
        }
        return !m_scan.isOverrun(cursor);
    }

    const jpeg_decompress_struct& m_jpeg;
    JpegScan m_scan;
    Cursor m_cursor;
    std::map<const JHUFF_TBL*, JpegHuffman> m_codes;
    std::array<Component, 3> m_components;
    unsigned m_unitsToRestart;
};

} // namespace

std::optional<QImage> skimJpeg(const jpeg_decompress_struct& jpeg, int atMost)
{
    if (!isOrdinary(jpeg)) {
        return std::nullopt;
    }
    Skimmer skimmer(jpeg);
    if (jpeg.max_h_samp_factor == 1) {
        return jpeg.max_v_samp_factor == 1 ? skimmer.read<1, 1>(atMost) : skimmer.read<1, 2>(atMost);
    }
    return jpeg.max_v_samp_factor == 1 ? skimmer.read<2, 1>(atMost) : skimmer.read<2, 2>(atMost);
}

} // namespace tinct
