#pragma once

#include "core/library/searching/Query.h"

namespace tinct {

/// Sorted.
[[nodiscard]] QStringList savedSearchNames(Library& library);

/// Replaces one with the same name. The pictures are stored with it, so it works after their files have gone.
void saveSearch(Library& library, const QString& name, const Query& query);

[[nodiscard]] Query loadSavedSearch(Library& library, const QString& name);
void removeSavedSearch(Library& library, const QString& name);

/// The stored form of all but the filter's folder. It is part of the library's format. Reading throws Error if it is
/// damaged.
[[nodiscard]] Bytes toBytes(const Query& query);
[[nodiscard]] Query queryFromBytes(ByteView bytes);

} // namespace tinct
