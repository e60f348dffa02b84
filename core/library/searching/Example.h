#pragma once

#include "core/library/Library.h"

namespace tinct {

/// A picture to search with, decoded once and cheap to copy.
struct Example {
    Path path;                       ///< Empty for pasted image data.
    std::optional<ContentHash> hash; ///< Of the file's bytes.
    QSize size;                      ///< Of the full upright picture.
    QImage whole;                    ///< All of the picture, reduced.
    QRect region;                    ///< What is searched for, in pixels of `size`. Null for all of it.
    QImage pixels;                   ///< That region, at the size that the engine works on.
};

[[nodiscard]] Example exampleFromFile(Library& library, const Path& path, const Job& job = {});

/// From the original if it can be read, and else from its thumbnail.
[[nodiscard]] Example exampleFromPhoto(Library& library, const Photo& photo, const Job& job = {});

/// From the bytes of a picture file that were pasted or dropped.
[[nodiscard]] Example exampleFromData(Library& library, ByteView data, const Job& job = {});

/// From pixels that need no decoding.
[[nodiscard]] Example exampleFromImage(const QImage& image);

/// The same picture with another region, for which the file is read again in more detail. A region that sticks out is
/// cut to the picture, and one wholly outside is an Error.
[[nodiscard]] Example withRegion(Library& library, Example example, QRect region, const Job& job = {});

} // namespace tinct
