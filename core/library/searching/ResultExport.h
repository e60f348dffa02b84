#pragma once

#include "core/library/searching/Search.h"

namespace tinct {

/// Writes a table if the file's name ends in .csv, and a self-contained contact sheet if it ends in .html.
/// Throws Error for any other name.
void exportResults(Library& library, std::span<const SearchResult> results, const QString& title, const Path& file,
                   const Job& job = {});

/// Each adds about 27 kB to a file that a browser must read whole.
constexpr std::size_t mostPhotosOnASheet = 5000;

/// The same for photos that no search found, and so without scores. A table may have any number of them.
void exportPhotos(Library& library, std::span<const FileId> files, const QString& title, const Path& file,
                  const Job& job = {});

} // namespace tinct
