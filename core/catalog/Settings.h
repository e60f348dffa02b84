#pragma once

#include "core/catalog/Database.h"

#include <QStringList>

/// The user's choices that belong to the library rather than to a window.
namespace tinct::catalog {

/// The palette that was learned from this library, whether or not it is in use.
[[nodiscard]] std::optional<Bytes> learnedPalette(Database& database);
[[nodiscard]] bool usesLearnedPalette(Database& database);
void saveLearnedPalette(Database& database, ByteView palette);
void setUsesLearnedPalette(Database& database, bool used);

/// Sorted.
[[nodiscard]] QStringList savedSearchNames(Database& database);

struct SavedSearch {
    Bytes query;
    Path folder; ///< Of its filter, kept apart so that it can move with the library's folders.
};

[[nodiscard]] std::optional<SavedSearch> savedSearch(Database& database, const QString& name);
void saveSearch(Database& database, const QString& name, const SavedSearch& search);
void replaceSavedQuery(Database& database, const QString& name, ByteView query);

void removeSavedSearch(Database& database, const QString& name);

} // namespace tinct::catalog
