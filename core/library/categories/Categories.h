#pragma once

#include "core/catalog/Category.h"
#include "core/library/Library.h"

/// The user's categories. A photo is in one only if the user says so; CategoryRanking.h suggests which others may
/// belong. As with Library, any call may block and failures are thrown as Error.
namespace tinct::categories {

constexpr int mostCategories = 200;

/// By name.
[[nodiscard]] std::vector<Category> list(Library& library);

/// Names ignore letter case. Throws Error if there is no such category.
[[nodiscard]] Category named(Library& library, const QString& name);

/// Says that a category has too few examples and is left out of learning. Empty if it has enough.
[[nodiscard]] QString tooFewExamples(const Category& category);

/// These two refuse a name that is blank or taken. Saved searches follow a category to its new name.
CategoryId create(Library& library, const QString& name);
void rename(Library& library, CategoryId category, const QString& name);

CategoryId findOrCreate(Library& library, const QString& name);

/// With its decisions. No photo is touched.
void remove(Library& library, CategoryId category);

/// What PhotoFilter::category keeps to.
[[nodiscard]] std::vector<ContentId> members(Library& library, const QString& name);

void decide(Library& library, CategoryId category, std::span<const ContentHash> photos, Decision decision);

struct Entry {
    ContentHash hash;
    Path path;                  ///< For an example from outside the library, where it was.
    std::optional<Photo> photo; ///< One of the files that hold it, if it is in the library.
    float score = 0;            ///< Of a suggestion.
};

/// The members or the rejected photos by path, or for Undecided the suggestions of the last ranking, best first.
[[nodiscard]] std::vector<Entry> entries(Library& library, CategoryId category, Decision decision);

/// Of a photo in the library or an example from outside it. Null if it is neither.
[[nodiscard]] QImage thumbnail(Library& library, ContentHash photo);

/// Writes a row for each file of each category. The name must end in .csv. Returns the number of rows.
int exportCsv(Library& library, const Path& file);

} // namespace tinct::categories
