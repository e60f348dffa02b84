#include "core/imaging/Decoders.h"
#include "core/imaging/JpegSkimmer.h"
#include "core/imaging/JpegSource.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/inventory/FileParts.h"

#include <algorithm>

#include <jerror.h>

namespace tinct {
namespace {

/// An interrupted copy often has its full length and ends in zeros, which would decode as stripes.
ByteView withoutZeroFill(ByteView file)
{
    constexpr std::size_t longestHonestRun = 1024;
    const std::size_t end = textOf(file).find_last_not_of('\0') + 1;
    return file.size() - end > longestHonestRun ? file.first(end) : file;
}

class JpegReader {
public:
    explicit JpegReader(ByteView file)
        : m_file(file)
        , m_source(file)
    {
        m_source.setWarningHandler([this](int code) { noteDamage(code); });
    }

    /// The start of the file, up to the end of the last scan that was read before a fault. Empty if there was none.
    [[nodiscard]] ByteView partBeforeFault() const { return m_partBeforeFault; }

    Decoded read(const DecodeOptions& options)
    {
        m_result.size = checkedSize(m_jpeg.image_width, m_jpeg.image_height);
        m_result.color.profile = m_source.profile();
        m_result.metadata = readPhotoMetadata(jpegMetadata(m_file));
        chooseOutput(options.atLeast);
        if (auto skimmed = m_jpeg.scale_denom == DCTSIZE ? skimJpeg(m_jpeg, options.atMost) : std::nullopt) {
            m_result.pixels = std::move(*skimmed);
            return std::move(m_result);
        }
        if (jpeg_has_multiple_scans(&m_jpeg)) {
            reserveMemory(coefficientBytes(), options);
            readScans();
        } else {
            jpeg_start_decompress(&m_jpeg);
        }
        readRows(options.atMost);
        // What follows the last row does not matter: panoramas lack the end marker, and motion photos add a video.
        return std::move(m_result);
    }

private:
    void noteDamage(int code)
    {
        if (code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC || code == JWRN_HUFF_BAD_CODE) {
            m_result.damaged = true;
        }
        const bool dataEnded =
            code == JWRN_HIT_MARKER && (m_jpeg.unread_marker == JPEG_EOI || m_jpeg.restart_interval == 0);
        if (dataEnded && m_jpeg.input_scan_number == 1) {
            const double rows = double(m_jpeg.input_iMCU_row) * m_jpeg.max_v_samp_factor * DCTSIZE;
            m_result.readShare = std::min(m_result.readShare, rows / m_jpeg.image_height);
        }
    }

    void chooseOutput(int atLeast)
    {
        using Model = ColorEncoding::Model;
        if (m_jpeg.num_components == 4) {
            m_jpeg.out_color_space = JCS_CMYK;
            m_result.color.model = m_jpeg.saw_Adobe_marker ? Model::InvertedCmyk : Model::Cmyk;
        } else {
            m_jpeg.out_color_space = JCS_EXT_RGBA;
            m_result.color.model = m_jpeg.num_components == 1 ? Model::Gray : Model::Rgb;
        }
        // Scales in between have no SIMD code, and are slower than the next larger of these.
        const unsigned longSide = std::max(m_jpeg.image_width, m_jpeg.image_height);
        m_jpeg.scale_num = 1;
        m_jpeg.scale_denom = DCTSIZE;
        while (m_jpeg.scale_denom > 1 && longSide / m_jpeg.scale_denom < unsigned(atLeast)) {
            m_jpeg.scale_denom /= 2;
        }
    }

    [[nodiscard]] std::span<const jpeg_component_info> components() const
    {
        return {m_jpeg.comp_info, std::size_t(m_jpeg.num_components)};
    }

    [[nodiscard]] std::uint64_t coefficientBytes() const
    {
        std::uint64_t blocks = 0;
        for (const jpeg_component_info& component : components()) {
            blocks += std::uint64_t(component.width_in_blocks) * component.height_in_blocks;
        }
        return blocks * sizeof(JBLOCK);
    }

    /// Whether the scans so far give each block's mean to within two of 256 levels.
    [[nodiscard]] bool knowsBlockMeans() const
    {
        return std::ranges::all_of(components(), [&](const jpeg_component_info& component) {
            const int missingBits = m_jpeg.coef_bits[component.component_index][0];
            return missingBits == 0
                || (missingBits > 0 && (component.quant_table->quantval[0] << missingBits) <= 2 * DCTSIZE);
        });
    }

    /// At one eighth, a pixel is a block's mean, which a progressive file gives in its first scans. The others take
    /// most of the time, and are read only to see how much of a file without an end marker is there.
    void readScans()
    {
        constexpr int mostScans = 500; // As in TurboJPEG. Each costs a pass over the picture, however short it is.
        const bool isWhole = contains({m_jpeg.src->next_input_byte, m_jpeg.src->bytes_in_buffer}, "\xFF\xD9");
        const bool meansSuffice = m_jpeg.progressive_mode && m_jpeg.scale_denom == DCTSIZE && isWhole;
        m_jpeg.buffered_image = TRUE;
        m_jpeg.do_block_smoothing = FALSE;
        jpeg_start_decompress(&m_jpeg);
        int status = 0;
        do {
            status = jpeg_consume_input(&m_jpeg);
            if (status == JPEG_SCAN_COMPLETED) {
                const std::size_t unread = m_jpeg.src->bytes_in_buffer + (m_jpeg.unread_marker != 0 ? 2 : 0);
                m_partBeforeFault = m_file.first(m_file.size() - std::min(unread, m_file.size()));
            }
            if (m_jpeg.input_scan_number > mostScans) {
                m_partBeforeFault = {};
                throw unreadable("JPEG", QObject::tr("over %1 scans").arg(mostScans));
            }
        } while (status != JPEG_REACHED_EOI && !(status == JPEG_SCAN_COMPLETED && meansSuffice && knowsBlockMeans()));
        if (m_jpeg.progressive_mode && !isWhole) {
            m_result.damaged |=
                std::ranges::any_of(m_jpeg.coef_bits[0], [](int missingBits) { return missingBits != 0; });
        }
        jpeg_start_output(&m_jpeg, m_jpeg.input_scan_number);
    }

    void readRows(int atMost)
    {
        const QSize size(int(m_jpeg.output_width), int(m_jpeg.output_height));
        Shrinker shrinker(size, fitted(size, atMost), {});
        Bytes row(4 * std::size_t(size.width()));
        for (JSAMPROW start = row.data(); shrinker.rowsAdded() < size.height();) {
            jpeg_read_scanlines(&m_jpeg, &start, 1);
            shrinker.addRow(start);
        }
        m_result.pixels = shrinker.take();
    }

    ByteView m_file;
    ByteView m_partBeforeFault;
    Decoded m_result{.format = "JPEG"};
    JpegSource m_source;
    jpeg_decompress_struct& m_jpeg = m_source.jpeg();
};

} // namespace

Decoded decodeJpeg(ByteView file, const DecodeOptions& options)
{
    JpegReader reader(withoutZeroFill(file));
    try {
        return reader.read(options);
    } catch (const Error&) {
        if (reader.partBeforeFault().empty()) {
            throw;
        }
    }
    // libjpeg gives up at a marker that makes no sense, but reads a file that simply ends.
    Decoded result = JpegReader(reader.partBeforeFault()).read(options);
    result.damaged = true;
    return result;
}

} // namespace tinct
