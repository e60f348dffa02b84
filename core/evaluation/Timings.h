#pragma once

#include "core/evaluation/ColorCodebook.h"
#include "core/evaluation/VectorRanking.h"

/// Medians of the process's CPU time, in milliseconds, so that they hold on a busy machine.
namespace tinct::evaluation {

/// From a picture that is already reduced to 16,384 pixels to its signature, as the paper times it.
[[nodiscard]] double timeSignature(const ColorCodebook& codebook, std::span<const PixelSample> samples);

/// Finding the 100 nearest by L1 among `rows` signatures with the product's own scan, at a byte a color. The rows are
/// `signatures` over and over, each in memory of its own: about 2 GB for a million of the largest palette.
[[nodiscard]] double timeSearch(const Vectors& signatures, std::size_t rows);

} // namespace tinct::evaluation
