#pragma once

#include <QImage>

#include <vector>

namespace tinct {

/// Rows of four samples a pixel, which is what every decoder produces.
struct RowFormat {
    enum class Alpha { None, Straight, Premultiplied };

    Alpha alpha = Alpha::None; ///< With None, the fourth sample is a channel like the others: a filler, or black ink.
    bool deep = false;         ///< 16 bits a sample in this machine's byte order, instead of 8.
};

/// `size` with a long side of at most `longSide`, and no side under one pixel.
[[nodiscard]] QSize fitted(QSize size, int longSide);

/// Averages a picture by area as its rows arrive, so that the whole of it is never in memory.
class Shrinker {
public:
    /// Neither side of `target` may exceed that of `source`.
    Shrinker(QSize source, QSize target, RowFormat format);

    /// Takes the next row from the top.
    void addRow(const void* row);

    /// Takes all rows at once.
    void addRows(const void* rows, std::ptrdiff_t bytesPerRow);

    [[nodiscard]] int rowsAdded() const { return m_rowsAdded; }

    /// RGBA8888 or RGBA64 with straight alpha, or their RGBX twins. The part that was never added is zero.
    [[nodiscard]] QImage take();

private:
    void accumulate(const void* row, std::int64_t overlap);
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
    std::vector<float> m_row;     ///< The same at its final width.
};

/// Shrinks an image of any QImage format into one of Shrinker's.
[[nodiscard]] QImage shrinkImage(const QImage& image, QSize target);

} // namespace tinct
