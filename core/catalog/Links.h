#pragma once

#include "core/catalog/Choice.h"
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

/// In pixels. It is invalid if the content is gone.
[[nodiscard]] QSize sizeOf(Database& database, ContentId content);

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

/// Those that the groups of one review are made from.
[[nodiscard]] std::vector<PhotoLink> linksFor(Database& database, ReviewKind review);

/// Turns each link that calls this content a copy into one that calls it an edit.
void demoteCopy(Database& database, ContentId content);

using ContentPair = std::pair<ContentId, ContentId>;

/// The contents up to this id have been searched for damaged twins.
[[nodiscard]] ContentId damageCheckedTo(Database& database);

/// The pairs, with at least one content after `checkedTo`, of which one may be a damaged twin of the other. Both have
/// one size in pixels, and either their files are of equal length, or one could not be read whole and is linked to the
/// other or has its name or its date.
[[nodiscard]] std::vector<ContentPair> damageSuspects(Database& database, ContentId checkedTo);

/// Adds links in place of any others between the same contents, and records how far the search for damage has come.
void saveDamageLinks(Database& database, std::span<const PhotoLink> links, ContentId checkedTo);

/// All whose data is stored, including those that no file holds just now and that may yet turn up in another place.
[[nodiscard]] ContentSet storedContents(Database& database);

[[nodiscard]] std::vector<ContentId> contentsOfSeveralFiles(Database& database);

/// Whether the library has photos but local features for none, as after indexing by color only.
[[nodiscard]] bool lacksFeatures(Database& database);

} // namespace tinct::catalog
