#pragma once

#include "core/library/categories/Categories.h"

/// Putting files into categories, whether or not they are in the library.
namespace tinct::categories {

struct AddReport {
    int photos = 0;
    QStringList problems; ///< For each file or subfolder that was left out, a sentence that names it.
};

/// Decides on pictures, and on all those below folders. The category is created if need be, and pictures that Tinct
/// knows are not decoded. Throws Error if no picture can be read.
AddReport addFiles(Library& library, const QString& category, std::span<const Path> paths, Decision decision,
                   const Job& job = {});

/// Makes a category of each subfolder. Doing so again also takes out the photos that have since left their subfolder.
/// Throws Error if no subfolder has a readable picture.
AddReport addSubfolders(Library& library, const Path& folder, const Job& job = {});

} // namespace tinct::categories
