#pragma once

#include "core/base/Job.h"
#include "core/color/Palette.h"

#include <QImage>

namespace tinct {

/// Gives the photo with an index, or a null image for one that is to be left out. Called from several threads.
using PhotoSource = std::function<QImage(std::size_t index)>;

/// The dominantBlockColors() of up to 10,000 evenly spaced photos. Throws Error if none is visible.
[[nodiscard]] std::vector<Lab> collectDominantColors(std::size_t photoCount, const PhotoSource& photo, const Job& job);

constexpr int paletteIterations = 40;

/// The k-means centers of one or more colors in whole numbers, in perceptual order (Wengert et al. 2011, section 2.1,
/// step 4).
[[nodiscard]] std::vector<Lab> clusterColors(const std::vector<Lab>& colors, int size, const Job& job);

/// Clusters the dominant colors of up to 10,000 evenly spaced photos into `size` colors in perceptual order, and
/// measures their idf on the same photos. The same photos give the same palette. Throws Error if none is visible.
[[nodiscard]] Palette learnPalette(std::size_t photoCount, const PhotoSource& photo, int size, const Job& job = {});

} // namespace tinct
