#pragma once

#include <QImage>
#include <QTransform>

#include <vector>

namespace tinct {

/// How well two pictures agree where one lies on the other, judged in small blocks at the coarser one's resolution.
struct PixelAgreement {
    int detailedBlocks = 0;      ///< Blocks in which either picture has detail.
    float typical = 0;           ///< Their median likeness, from -1 to 1, whatever the exposure and contrast.
    std::vector<QRectF> changed; ///< Those that are not alike, in the first picture's unit square.
    float colorShift = 255;      ///< How far a block's color is off on average, in levels of the worst channel.
    float worstColorShift = 255;
};

/// `placement` is affine, from the first picture to the second, each taken as the unit square.
[[nodiscard]] PixelAgreement comparePixels(const QImage& first, const QImage& second, const QTransform& placement);

} // namespace tinct
