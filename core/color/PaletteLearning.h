#pragma once

#include "core/base/Job.h"
#include "core/color/Palette.h"

#include <QImage>

namespace tinct {

/// Gives the photo with an index, or a null image for one that is to be left out. Called from several threads.
using PhotoSource = std::function<QImage(std::size_t index)>;

/// The commonest color of each 16 x 16 block of the picture at 256 x 256 (Wengert et al. 2011, section 2.1, steps 2
/// and 3). Transparent blocks give none.
[[nodiscard]] std::vector<Lab> dominantBlockColors(const QImage& pixels, std::uint32_t seed);

/// Those of up to 10,000 evenly spaced photos. Throws Error if none is visible.
[[nodiscard]] std::vector<Lab> collectDominantColors(std::size_t photoCount, const PhotoSource& photo, const Job& job);

constexpr int paletteIterations = 40;

/// The k-means centers of one or more colors, in perceptual order (step 4).
[[nodiscard]] std::vector<Lab> clusterColors(const std::vector<Lab>& colors, int size, const Job& job);

/// Clusters the dominant colors of up to 10,000 evenly spaced photos into `size` colors in perceptual order, and
/// measures their idf on the same photos. The same photos give the same palette. Throws Error if none is visible.
[[nodiscard]] Palette learnPalette(std::size_t photoCount, const PhotoSource& photo, int size, const Job& job = {});

} // namespace tinct
