#include "core/library/indexing/UnignoredFiles.h"

#include "core/base/Files.h"
#include "core/library/indexing/DirectoryListing.h"
#include "core/library/indexing/TrashFolders.h"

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

std::vector<std::string> takeUnwanted(const Path& directory, DirectoryListing& listing, const TrashFolders& trashes)
{
    std::vector<std::string> names;
    for (const auto* links : {&listing.linkedFiles, &listing.linkedDirectories, &listing.brokenLinks}) {
        std::ranges::copy_if(*links, std::back_inserter(names),
                             [&](const std::string& name) { return trashes.containTargetOf(directory / name); });
    }
    for (const catalog::FileState& file : listing.files) {
        if (isCameraThumbnail(file.name)) {
            names.push_back(file.name);
        }
    }
    std::ranges::sort(names);
    const auto isUnwanted = [&](const std::string& name) { return std::ranges::binary_search(names, name); };
    std::erase_if(listing.files, [&](const catalog::FileState& file) { return isUnwanted(file.name); });
    std::erase_if(listing.linkedDirectories, isUnwanted);
    std::erase_if(listing.brokenLinks, isUnwanted);
    return names;
}

} // namespace tinct
