#pragma once

#include "core/color/Palette.h"
#include "core/features/Detector.h"
#include "core/numeric/Matrix.h"

namespace tinct {

/// A picture's regions, before a vocabulary turns them into words and codes.
struct Descriptors {
    QSize size; ///< Of the picture that the regions are in: the one from workingPicture().
    std::vector<Region> regions;
    Matrix shapes; ///< A row for each region: SIFT.
    Matrix colors; ///< A row for each region: the bag-of-colors signature of its ellipse.
};

enum class Exposure : std::uint8_t {
    AsShot,  ///< As published.
    Leveled, ///< Each region is brought to the same brightness, so that its colors hold in sun and shade.
};

/// The size at which a picture's features are found. That is the same area for all, so that a photo and its reduced
/// copy give the same regions, and each costs the same time.
[[nodiscard]] QSize workingSize(QSize size);

/// A picture at its workingSize().
[[nodiscard]] QImage workingPicture(const QImage& pixels);

/// The local signatures of Wengert, Douze and Jégou 2011, section 3.2: a row for each region, a column for each color.
[[nodiscard]] Matrix describeRegionColors(const QImage& pixels, std::span<const Region> regions, const Palette& palette,
                                          Exposure exposure);

[[nodiscard]] Descriptors describePicture(const QImage& pixels, const Palette& palette,
                                          const DetectorOptions& options = {}, Exposure exposure = Exposure::Leveled);

/// The same at the size that the picture has, for a caller that has chosen one.
[[nodiscard]] Descriptors describeUnscaled(const QImage& picture, const Palette& palette,
                                           const DetectorOptions& options, Exposure exposure = Exposure::Leveled);

} // namespace tinct
