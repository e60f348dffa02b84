#include "core/imaging/Decoders.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Signatures.h"

#include <png.h>

#include <bit>

namespace tinct {
namespace {

/// Before PNG had a chunk for EXIF, programs wrote it as text: a line with a name, one with a length, then hex.
Exif readHexExif(const QByteArray& text)
{
    const qsizetype lengthLine = text.indexOf('\n', 1);
    return readExif(bytesOf(QByteArray::fromHex(text.mid(text.indexOf('\n', lengthLine + 1)))));
}

class PngReader {
public:
    explicit PngReader(ByteView file)
        : m_unread(file)
        , m_png(png_create_read_struct(
              PNG_LIBPNG_VER_STRING, nullptr,
              [](png_structp, const char* message) { throw unreadable("PNG", message); },
              [](png_structp, const char*) {}))
        , m_info(png_create_info_struct(m_png))
    {
        png_set_read_fn(m_png, this, [](png_structp png, png_bytep out, std::size_t count) {
            ByteView& unread = static_cast<PngReader*>(png_get_io_ptr(png))->m_unread;
            if (count > unread.size()) {
                png_error(png, "it ends early");
            }
            std::memcpy(out, unread.data(), count);
            unread = unread.subspan(count);
        });
        png_set_user_limits(m_png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // checkedSize() has the better message.
    }
    ~PngReader() { png_destroy_read_struct(&m_png, &m_info, nullptr); }
    Q_DISABLE_COPY_MOVE(PngReader)

    Decoded read(const DecodeOptions& options)
    {
        const ByteView file = m_unread;
        png_read_info(m_png, m_info);
        const ByteView beforePixels = file.first(file.size() - m_unread.size());
        m_result.mayHoldMore = contains(beforePixels, "\0\0\0\10acTL"sv); // Animation.
        m_result.size = checkedSize(png_get_image_width(m_png, m_info), png_get_image_height(m_png, m_info));
        m_result.color = colorEncoding();
        const RowFormat format = requestRows();
        const QSize target = fitted(m_result.size, options.atMost);

        constexpr std::uint64_t mostPixelsToHold = 16'000'000;
        if (png_get_interlace_type(m_png, m_info) == PNG_INTERLACE_NONE) {
            readRows(m_result.size, target, format, 0);
        } else if (areaOf(m_result.size) > mostPixelsToHold && m_result.size.height() >= 4 * target.height()) {
            readLastPass(target, format);
        } else {
            readAllPasses(target, format, options);
        }
        readMetadata();
        return std::move(m_result);
    }

private:
    [[nodiscard]] bool isGray() const { return (png_get_color_type(m_png, m_info) & PNG_COLOR_MASK_COLOR) == 0; }

    [[nodiscard]] ColorEncoding colorEncoding() const
    {
        ColorEncoding encoding{.model = isGray() ? ColorEncoding::Model::Gray : ColorEncoding::Model::Rgb};
        char* name = nullptr;
        png_bytep profile = nullptr;
        png_uint_32 size = 0;
        int compression = 0;
        double gamma = 0;
        if (png_get_iCCP(m_png, m_info, &name, &compression, &profile, &size) != 0) {
            encoding.profile.assign(profile, profile + size);
        } else if (png_get_valid(m_png, m_info, PNG_INFO_sRGB) == 0 && png_get_gAMA(m_png, m_info, &gamma) != 0) {
            Chromaticities xy = srgbChromaticities;
            png_get_cHRM(m_png, m_info, &xy[0], &xy[1], &xy[2], &xy[3], &xy[4], &xy[5], &xy[6], &xy[7]);
            encoding.profile = gammaProfile(xy, 1 / gamma);
        }
        return encoding;
    }

    RowFormat requestRows()
    {
        const bool hasAlpha = (png_get_color_type(m_png, m_info) & PNG_COLOR_MASK_ALPHA) != 0
                           || png_get_valid(m_png, m_info, PNG_INFO_tRNS) != 0;
        png_set_expand(m_png);
        if (hasAlpha) {
            png_set_gray_to_rgb(m_png);
        }
        if constexpr (std::endian::native == std::endian::little) {
            png_set_swap(m_png);
        }
        return {.samples = hasAlpha ? 4
                         : isGray() ? 1
                                    : 3,
                .alpha = hasAlpha ? RowFormat::Alpha::Straight : RowFormat::Alpha::None,
                .deep = png_get_bit_depth(m_png, m_info) == 16};
    }

    void readRows(QSize size, QSize target, RowFormat format, std::size_t rowsToSkip)
    {
        png_read_update_info(m_png, m_info);
        Bytes row(png_get_rowbytes(m_png, m_info));
        for (std::size_t y = 0; y < rowsToSkip; ++y) {
            png_read_row(m_png, nullptr, nullptr);
        }
        Shrinker shrinker(size, target, format);
        try {
            while (shrinker.rowsAdded() < size.height()) {
                png_read_row(m_png, row.data(), nullptr);
                shrinker.addRow(row.data());
            }
        } catch (const Error&) {
            m_result.readShare = double(shrinker.rowsAdded()) / size.height();
        }
        m_result.pixels = shrinker.take();
    }

    /// The last pass of an interlaced file is every other row, in full and in order: enough for a much smaller picture.
    void readLastPass(QSize target, RowFormat format)
    {
        constexpr int last = PNG_INTERLACE_ADAM7_PASSES - 1;
        const auto [width, height] = std::pair(m_result.size.width(), m_result.size.height());
        std::size_t rowsToSkip = 0;
        for (int pass = 0; pass < last; ++pass) {
            rowsToSkip += PNG_PASS_COLS(width, pass) > 0 ? PNG_PASS_ROWS(height, pass) : 0;
        }
        readRows({width, PNG_PASS_ROWS(height, last)}, target, format, rowsToSkip);
    }

    void readAllPasses(QSize target, RowFormat format, const DecodeOptions& options)
    {
        const int passes = png_set_interlace_handling(m_png);
        png_read_update_info(m_png, m_info);
        const std::size_t rowBytes = png_get_rowbytes(m_png, m_info);
        reserveMemory(rowBytes * m_result.size.height(), options);
        Bytes rows(rowBytes * m_result.size.height());
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t offset = 0; offset < rows.size(); offset += rowBytes) {
                png_read_row(m_png, &rows[offset], nullptr);
            }
        }
        Shrinker shrinker(m_result.size, target, format);
        shrinker.addRows(rows.data(), std::ptrdiff_t(rowBytes), m_result.size.height());
        m_result.pixels = shrinker.take();
    }

    void readMetadata()
    {
        try {
            if (m_result.readShare == 1) {
                png_read_end(m_png, m_info);
            }
        } catch (const Error&) {
            // The picture is whole, and so is any metadata that came before it.
        }
        png_bytep exif = nullptr;
        png_uint_32 size = 0;
        if (png_get_eXIf_1(m_png, m_info, &size, &exif) != 0) {
            m_result.exif = readExif({exif, size});
        } else if (const QByteArray hex = text("Raw profile type exif") + text("Raw profile type APP1");
                   !hex.isEmpty()) {
            m_result.exif = readHexExif(hex);
        }
        if (!m_result.exif.captured.isValid()) {
            m_result.exif.captured = xmpCaptureDate(bytesOf(text("XML:com.adobe.xmp")));
        }
    }

    [[nodiscard]] QByteArray text(std::string_view key) const
    {
        png_textp texts = nullptr;
        const int count = png_get_text(m_png, m_info, &texts, nullptr);
        for (const png_text& entry : std::span(texts, count)) {
            if (entry.key == key) {
                return entry.text;
            }
        }
        return {};
    }

    ByteView m_unread;
    png_structp m_png;
    png_infop m_info;
    Decoded m_result{.format = "PNG"};
};

} // namespace

Decoded decodePng(ByteView file, const DecodeOptions& options)
{
    return PngReader(file).read(options);
}

} // namespace tinct
