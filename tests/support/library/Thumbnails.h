#pragma once

#include "core/catalog/Storage.h"
#include "core/library/Library.h"

namespace tinct::test {

using ThumbnailsByName = std::map<Path, Bytes>;

/// What a library shows for each file name, without those that have lost their thumbnail.
inline ThumbnailsByName thumbnailsOf(const Path& libraryFolder)
{
    Library library(libraryFolder);
    ThumbnailsByName all;
    for (const Photo& photo : library.photos(library.list({}, PhotoOrder::Name))) {
        if (Bytes bytes = library.storage().thumbnails().get(photo.content); !bytes.empty()) {
            all[photo.path.filename()] = std::move(bytes);
        }
    }
    return all;
}

} // namespace tinct::test
