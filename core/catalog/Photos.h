#pragma once

#include "core/catalog/Database.h"
#include "core/catalog/Photo.h"

#include <functional>

/// Photos as they are listed and shown. The filters' `colorName` and `category` are left to the caller.
namespace tinct::catalog {

[[nodiscard]] std::optional<Photo> photoWithId(Database& database, FileId file);
[[nodiscard]] std::optional<Photo> photoAt(Database& database, const Path& path);

/// The files that hold a content, by path.
[[nodiscard]] std::vector<Photo> photosOf(Database& database, ContentId content, const PhotoFilter& filter = {});

/// Walks the photos that pass until `use` returns false. With no order, they come in the cheapest one. If `use`
/// will take `most` at most, a sort has less to do.
void forEachPhoto(Database& database, const PhotoFilter& filter, std::optional<PhotoOrder> order,
                  const std::function<bool(FileId, ContentId)>& use, std::optional<std::size_t> most = {});

/// Whether the filter has a condition that these functions apply.
[[nodiscard]] bool narrowsFiles(const PhotoFilter& filter);

/// Every camera's name, sorted.
[[nodiscard]] QStringList cameras(Database& database);

} // namespace tinct::catalog
