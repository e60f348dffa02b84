#pragma once

#include "core/catalog/Database.h"
#include "core/imaging/Picture.h"
#include "core/index/ContentSet.h"
#include "core/search/PhotoLink.h"

/// What the search for duplicates has found so far.
namespace tinct::catalog {

/// What a comparison needs of a content, besides its features and thumbnail.
struct StoredPicture {
    ContentId id{};
    ContentHash hash;
    PhotoInfo info; ///< Its size, format and capture time.
    Bytes colors;
};

[[nodiscard]] std::optional<StoredPicture> storedPicture(Database& database, ContentId content);

/// What grouping needs of a content before it looks at the files.
struct HeldContent {
    ContentHash hash;
    QDateTime captured;
    std::size_t files = 0; ///< So many hold it.
};

[[nodiscard]] HeldContent heldContent(Database& database, ContentId content);

/// The contents up to this id have been compared by `recipe`. Links that another recipe made are dropped.
[[nodiscard]] ContentId resumeLinking(Database& database, int recipe);

/// Adds links, unless their contents have gone meanwhile, and records how far the comparison has come.
void saveLinks(Database& database, std::span<const PhotoLink> links, ContentId comparedTo);

/// Those up to this kind, in the order of LinkKind.
[[nodiscard]] std::vector<PhotoLink> linksUpTo(Database& database, LinkKind last);

/// Turns each link that calls this content a copy into one that calls it an edit.
void demoteCopy(Database& database, ContentId content);

/// The copies that were indexed before PhotoInfo::mayHoldMore was stored, and a way to store it for one.
[[nodiscard]] std::vector<ContentId> unexaminedCopies(Database& database);
void setMayHoldMore(Database& database, ContentId content, bool mayHoldMore);

/// All whose data is stored, including those that no file holds just now and that may yet turn up in another place.
[[nodiscard]] ContentSet storedContents(Database& database);

[[nodiscard]] std::vector<ContentId> contentsOfSeveralFiles(Database& database);

/// Whether the library has photos but local features for none, as after indexing by color only.
[[nodiscard]] bool lacksFeatures(Database& database);

} // namespace tinct::catalog
