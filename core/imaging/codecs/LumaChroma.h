#pragma once

#include <QImage>

namespace tinct {

/// How luma and chroma stand for red, green and blue.
struct LumaChromaCoding {
    int matrix = 0; ///< A code point of ITU-T H.273, table 4.
    bool fullRange = false;
};

/// Whether convertToRgb() knows the matrix. It knows those that cameras use.
[[nodiscard]] bool isConvertible(LumaChromaCoding coding);

/// `pixels` is RGBX64, and holds luma, blue chroma and red chroma of `bits` bits in the high bits of its samples.
void convertToRgb(QImage& pixels, LumaChromaCoding coding, int bits);

} // namespace tinct
