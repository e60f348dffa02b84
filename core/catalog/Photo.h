#pragma once

#include "core/base/Ids.h"
#include "core/base/Path.h"
#include "core/imaging/Picture.h"

#include <optional>
#include <vector>

namespace tinct {

/// An indexed file.
struct Photo {
    FileId id{};
    ContentId content{};
    ContentHash hash;
    Path path;
    std::int64_t bytes = 0;
    std::int64_t identity = 0; ///< The same for hard and symbolic links to one file; 0 where the disk cannot tell.
    QDateTime taken;           ///< `info.captured`, or else when the file was modified. A wall clock, held as UTC.
    PhotoInfo info;
    bool online = true; ///< Whether it was there at the last scan.
};

/// Narrows browsing and searching. Every field that is set must hold.
struct PhotoFilter {
    Path folder; ///< With the folders below it.
    QDate from;  ///< Of Photo::taken; both ends count.
    QDate to;
    QString camera;
    double minMegapixels = 0;
    double maxMegapixels = 0;
    QString nameContains; ///< In any letter case.
    QString colorName;    ///< One of the basic color names, which must cover a tenth of the photo.
    QString category;     ///< The name of one of the user's categories.

    friend bool operator==(const PhotoFilter&, const PhotoFilter&) = default;
};

enum class PhotoOrder { NewestFirst, OldestFirst, Name, Color };

/// A file or folder, and what is wrong with it.
struct Problem {
    Path path;
    QString reason;
};

/// A directory at or below one of the library's folders.
struct DirectorySummary {
    Path path;
    std::int64_t photos = 0; ///< Directly in it.
    bool online = true;
    std::int64_t videos = 0;  ///< Directly in it. They are not searched.
    std::int64_t missing = 0; ///< Of its photos; see MissingPhotos.
};

/// Photos that vanished together from a folder and those below it. They are kept as offline photos, in case they
/// return.
struct MissingPhotos {
    Path folder;
    std::int64_t photos = 0;
    QDateTime keptUntil; ///< Invalid if their disk is away, which is waited for without end.
};

} // namespace tinct
