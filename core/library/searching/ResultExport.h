#pragma once

#include "core/library/searching/Search.h"

namespace tinct {

/// Writes a table if the file's name ends in .csv, and a self-contained contact sheet if it ends in .html.
/// Throws Error for any other name. Photos that no search found, with a score of 0, get no score or relation.
void exportResults(Library& library, std::span<const SearchResult> results, const QString& title, const Path& file,
                   const Job& job = {});

} // namespace tinct
