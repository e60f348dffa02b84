#pragma once

#include "core/recognition/CellGrid.h"

#include <QImage>

#include <array>
#include <span>

namespace tinct {

/// A way to describe a patch.
enum class Cue {
    Shape,         ///< RootSIFT of the brightness.
    OpponentShape, ///< RootSIFT of the brightness and of both opponent colors (van de Sande et al. 2010).
    ColorLayout,   ///< The mean and the deviation of each cell's color.
    Color,         ///< The eleven color names, and the hue descriptor of van de Weijer and Schmid 2006.
    ShapeAndColor, ///< Shape and Color side by side, for early fusion.
};

/// A picture made ready for describing thousands of its patches.
/// A patch and its mirror image get the same descriptor, since a subject may face either way.
class DensePicture {
public:
    /// Color and ShapeAndColor need `withColorNames`, which doubles the work.
    DensePicture(const QImage& pixels, bool withColorNames);

    /// What the patches lie on. See withStandardExposure().
    [[nodiscard]] const QImage& pixels() const { return m_pixels; }

    /// A row for each patch.
    [[nodiscard]] Matrix describe(Cue cue, std::span<const Patch> patches) const;

    /// The mean size of the brightness gradient in a patch, from 0 to about 1.
    [[nodiscard]] float detailOf(const Patch& patch) const;

private:
    struct Level {
        CellGrid gradients; ///< The roots of gradientCells().
        CellGrid totals;    ///< Sums of each cell's gradients, which tell how to mirror and scale a patch.
        CellGrid colors;
        CellGrid names;
    };

    void describeShape(Cue cue, const Patch& patch, std::span<float> descriptor) const;
    void describeColor(const Patch& patch, std::span<float> descriptor) const;

    QImage m_pixels;
    std::array<Level, levelCount> m_levels;
};

/// The length of a cue's descriptors.
[[nodiscard]] int descriptorSize(Cue cue);

} // namespace tinct
