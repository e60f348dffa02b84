#pragma once

#include "core/library/indexing/DirectoryListing.h"
#include "core/library/indexing/Losses.h"

/// Compares one directory with what the catalog has of it.
namespace tinct {

/// Whether the directory at a path is still the one on record. `now` is what the scan would record.
[[nodiscard]] Found recognize(const catalog::Directory& before, const catalog::Directory& now);

/// Adds the new and changed files of the last of the scan's directories to its pending ones, and notes in `compared`
/// those that have vanished or returned. Files on record under one of the `unwanted` names are gone.
void compareFiles(Database& database, DirectoryListing& listing, std::span<const std::string> unwanted,
                  ComparedDirectory& compared, Scan& scan);

} // namespace tinct
