#pragma once

#include "core/color/Histogram.h"
#include "core/library/Library.h"

namespace tinct {

/// A library searches by color with the built-in palette, or with one that was learned from its own photos.
enum class PaletteChoice { BuiltIn, Learned };

[[nodiscard]] PaletteChoice paletteChoice(Library& library);

/// Nothing until one has been learned.
[[nodiscard]] std::optional<Palette> learnedPalette(Library& library);

/// Learns a palette from the thumbnails and keeps it in place of the last one. If that was in use, this one now is.
/// Like usePalette(), it reads no original, waits for indexing to end, and lets searches go on throughout.
Palette learnLibraryPalette(Library& library, int size, const Job& job = {});

void usePalette(Library& library, PaletteChoice choice, const Job& job = {});

/// How the palette in use serves some of the library's photos.
struct PaletteUsage {
    Palette palette;
    std::size_t photos = 0; ///< Files with the same bytes count once.
    ColorHistogram shares;  ///< The mean of their histograms.
    std::vector<float> idf; ///< Among these photos, where Palette::idf() is among those that it was learned from.
};

[[nodiscard]] PaletteUsage paletteUsage(Library& library, const PhotoFilter& filter = {}, const Job& job = {});

/// The mean ΔE between a pixel and its palette color, over a sample of 200 photos. Lower fits better.
[[nodiscard]] float paletteError(Library& library, const Palette& palette, const Job& job = {});

} // namespace tinct
