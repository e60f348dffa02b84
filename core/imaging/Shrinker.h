#pragma once

#include <QImage>

#include <array>
#include <vector>

namespace tinct {

/// The rows that a decoder produces.
struct RowFormat {
    enum class Alpha { None, Straight, Premultiplied };

    int samples = 4;           ///< For each pixel: 1 for gray, 3 or 4. Only with 4 can there be alpha.
    Alpha alpha = Alpha::None; ///< With None, a fourth sample is a channel like the others: a filler, or black ink.
    bool deep = false;         ///< 16 bits a sample in this machine's byte order, instead of 8.

    [[nodiscard]] std::size_t pixelBytes() const { return std::size_t(samples) * (deep ? 2 : 1); }
    [[nodiscard]] float opaque() const { return deep ? 65535 : 255; }
};

/// `size` with a long side of at most `longSide`, and no side under one pixel.
[[nodiscard]] QSize fitted(QSize size, int longSide);

/// Some of the source rows that make up one target row.
struct WeightedRows {
    const std::uint8_t* start = nullptr;
    std::ptrdiff_t bytesPerRow = 0;
    int count = 0;
    bool isFirst = false;           ///< Whether they start the target row.
    std::array<float, 8> weights{}; ///< More rows at once would be too many for the processor to fetch ahead.

    template <typename Sample>
    [[nodiscard]] const Sample* row(int index) const
    {
        return reinterpret_cast<const Sample*>(start + index * bytesPerRow);
    }
};

/// Averages a picture by area as its rows arrive, so that the whole of it is never in memory.
class Shrinker {
public:
    /// Neither side of `target` may exceed that of `source`.
    Shrinker(QSize source, QSize target, RowFormat format);

    /// Takes the next row from the top.
    void addRow(const void* row) { addRows(row, 0, 1); }

    /// Takes the next `count` rows, which is faster than one at a time.
    void addRows(const void* rows, std::ptrdiff_t bytesPerRow, int count);

    [[nodiscard]] int rowsAdded() const { return m_rowsAdded; }

    /// RGBA8888 or RGBA64 with straight alpha, or their RGBX twins. The part that was never added is zero.
    [[nodiscard]] QImage take();

private:
    void accumulate(const std::uint8_t* rows, std::ptrdiff_t bytesPerRow, int first, int end);
    void finishRow();

    QSize m_source;
    RowFormat m_format;
    QImage m_result;
    int m_rowsAdded = 0;
    int m_rowsFinished = 0;
    int m_taps = 0;               ///< The most source columns that one target column covers.
    std::vector<int> m_firstTaps; ///< The first of them, for each target column.
    std::vector<float> m_weights; ///< m_taps for each target column.
    std::vector<float> m_sums;    ///< The target row in the making, still as wide as the source.
    std::vector<float> m_row;     ///< The same at its final width, with four samples a pixel.
};

/// Shrinks an image of any QImage format into one of Shrinker's.
[[nodiscard]] QImage shrinkImage(const QImage& image, QSize target);

} // namespace tinct
