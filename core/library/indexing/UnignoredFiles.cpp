#include "core/library/indexing/UnignoredFiles.h"

#include "core/base/Files.h"
#include "core/library/indexing/DirectoryListing.h"

#include <algorithm>

namespace tinct {

std::vector<Path> unignoredFilesBelow(const Path& folder)
{
    std::vector<Path> files = filesBelow({&folder, 1});
    std::erase_if(files, [&](const Path& file) {
        return isCameraThumbnail(file.native())
            || std::ranges::any_of(file.lexically_relative(folder),
                                   [](const Path& name) { return isIgnoredName(name.native()); });
    });
    return files;
}

} // namespace tinct
