#pragma once

#include "core/base/Bytes.h"

#include <QImage>

namespace tinct {

/// What a picture's four samples mean.
struct ColorEncoding {
    enum class Model {
        Rgb,
        Gray,         ///< Repeated in the first three samples.
        Cmyk,         ///< Zero is no ink.
        InvertedCmyk, ///< Zero is full ink, as in Adobe's JPEG files.
        Lab,          ///< Under D50, in the encoding of ICC version 4. It needs no profile.
    };

    Model model = Model::Rgb;
    Bytes profile;             ///< ICC. One that is absent, damaged or for another model means sRGB, or ideal inks.
    bool isStatedSrgb = false; ///< Whether the file says so without a profile.
};

/// For a file whose EXIF says Adobe RGB. That mark is often left over from before a conversion, so it counts only if
/// the file says nothing else about its colors.
[[nodiscard]] ColorEncoding withAdobeRgbAsDefault(ColorEncoding encoding);

/// Whether there is a profile, and converting with it would change nothing.
[[nodiscard]] bool hasSrgbProfile(const ColorEncoding& encoding);

/// Converts what a Shrinker made into the color space and format that Picture::pixels promises.
[[nodiscard]] QImage toSrgb(QImage pixels, const ColorEncoding& encoding);

} // namespace tinct
