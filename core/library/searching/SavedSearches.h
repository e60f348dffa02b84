#pragma once

#include "core/library/searching/Query.h"

#include <functional>

namespace tinct {

class Database;

/// Sorted.
[[nodiscard]] QStringList savedSearchNames(Library& library);

/// Replaces one with the same name. The pictures are stored with it, so it works after their files have gone.
void saveSearch(Library& library, const QString& name, const Query& query);

[[nodiscard]] Query loadSavedSearch(Library& library, const QString& name);
void removeSavedSearch(Library& library, const QString& name);

/// Gives each saved search that keeps to a category the name that `renamed` has for it, in the caller's transaction.
void renameSavedCategories(Database& database, const std::function<QString(const QString&)>& renamed);

/// Takes the forgotten paths out of the saved searches' examples, whose pictures stay.
void clearSavedExamplePaths(Database& database, const std::function<bool(const Path&)>& isForgotten);

/// The stored form of all but the filter's folder. It is part of the library's format. Reading throws Error if it is
/// damaged.
[[nodiscard]] Bytes toBytes(const Query& query);
[[nodiscard]] Query queryFromBytes(ByteView bytes);

} // namespace tinct
