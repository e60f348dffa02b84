#pragma once

#include "core/imaging/Inventory.h"

#include <QImage>

/// Tells whether a picture is nothing but another one made smaller.
namespace tinct {

/// All pixels of a file, upright and in sRGB, and how the file had compressed them.
struct SavedPicture {
    QImage pixels;
    Compression compression;
};

enum class Reduction : std::uint8_t {
    Proven,
    Differs,      ///< The small picture shows something that the large one does not.
    NoMoreDetail, ///< The large picture may have been made from the small one.
};

/// Whether `small` is what resizing `large` to its width or height gives, allowing for rounding.
[[nodiscard]] bool hasShapeOf(QSize small, QSize large);

[[nodiscard]] Reduction checkReduction(const SavedPicture& small, const SavedPicture& large);

} // namespace tinct
