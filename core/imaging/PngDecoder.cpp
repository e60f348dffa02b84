#include "core/imaging/Decoders.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/inventory/FileParts.h"

#include <png.h>

#include <bit>

namespace tinct {
namespace {

class PngReader {
public:
    explicit PngReader(ByteView file)
        : m_unread(file)
        , m_png(png_create_read_struct(
              PNG_LIBPNG_VER_STRING, nullptr,
              [](png_structp, const char* message) {
                  checkMemory(!QByteArray(message).endsWith(" memory"));
                  throw unreadable("PNG", message);
              },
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
        png_set_keep_unknown_chunks(m_png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); // pngParts() reads the metadata.
    }
    ~PngReader() { png_destroy_read_struct(&m_png, &m_info, nullptr); }
    Q_DISABLE_COPY_MOVE(PngReader)

    enum class Passes { LastIfEnough, All };

    /// Fills in the pixels, the size and any damage.
    Decoded read(Passes passes, const DecodeOptions& options)
    {
        png_read_info(m_png, m_info);
        m_result.size = checkedSize(png_get_image_width(m_png, m_info), png_get_image_height(m_png, m_info));
        const RowFormat format = requestRows();
        const QSize target = fitted(m_result.size, options.atMost);

        constexpr std::uint64_t mostPixelsToHold = 16'000'000;
        if (png_get_interlace_type(m_png, m_info) == PNG_INTERLACE_NONE) {
            readRows(m_result.size, target, format, 0);
        } else if (passes == Passes::LastIfEnough && areaOf(m_result.size) > mostPixelsToHold
                   && m_result.size.height() >= 4 * target.height()) {
            readLastPass(target, format);
            m_lacksLastPass = m_result.readShare < 1;
        } else {
            readAllPasses(target, format, options);
        }
        return std::move(m_result);
    }

    /// Whether only the last pass was read, and it turned out to be cut or damaged.
    [[nodiscard]] bool lacksLastPass() const { return m_lacksLastPass; }

private:
    [[nodiscard]] bool isGray() const { return (png_get_color_type(m_png, m_info) & PNG_COLOR_MASK_COLOR) == 0; }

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
        Shrinker shrinker(size, target, format);
        try {
            for (std::size_t y = 0; y < rowsToSkip; ++y) {
                png_read_row(m_png, nullptr, nullptr);
            }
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
        const std::size_t height = m_result.size.height();
        std::size_t rowsRead = 0;
        try {
            for (; rowsRead < passes * height; ++rowsRead) {
                // In this mode each pixel also fills the places of those that later passes bring.
                png_read_row(m_png, nullptr, &rows[rowsRead % height * rowBytes]);
            }
        } catch (const Error&) {
            m_result.damaged = true;
            m_result.readShare = std::min(double(rowsRead) / double(height), 1.0);
        }
        Shrinker shrinker(m_result.size, target, format);
        shrinker.addRows(rows.data(), std::ptrdiff_t(rowBytes), m_result.size.height());
        m_result.pixels = shrinker.take();
    }

    ByteView m_unread;
    png_structp m_png;
    png_infop m_info;
    bool m_lacksLastPass = false;
    Decoded m_result{.format = "PNG"};
};

} // namespace

Decoded decodePng(ByteView file, const DecodeOptions& options)
{
    PngReader reader(file);
    Decoded result = reader.read(PngReader::Passes::LastIfEnough, options);
    if (reader.lacksLastPass()) {
        result = PngReader(file).read(PngReader::Passes::All, options);
    }
    FileParts parts = pngParts(file);
    result.color = std::move(parts.color);
    result.metadata = readPhotoMetadata(std::move(parts.metadata));
    return result;
}

} // namespace tinct
