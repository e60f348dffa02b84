#pragma once

#include <QImage>
#include <QTransform>

namespace tinct::test {

/// A picture under a known transform.
struct Warp {
    QImage pixels;
    QTransform transform; ///< From the original's pixels to these, with the centers of pixels at whole numbers.
};

/// Turns a picture by `degrees`, squeezes its width by `slant` and scales it by `zoom`, about the center of a frame of
/// the same size. Gray fills the rest.
[[nodiscard]] Warp warped(const QImage& pixels, double degrees, double zoom = 1, double slant = 1);

/// The picture as it comes back from a JPEG file.
[[nodiscard]] QImage throughJpeg(const QImage& pixels, int quality = 75);

} // namespace tinct::test
