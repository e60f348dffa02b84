#pragma once

#include "core/catalog/Database.h"
#include "core/imaging/Picture.h"

#include <functional>

/// What was extracted from each distinct run of bytes.
namespace tinct::catalog {

struct ContentRecord {
    std::uint64_t model = 0;        ///< Names the palette, feature model and recipes that made all of this.
    std::uint64_t featureModel = 0; ///< Names those that made `features`.
    PhotoInfo info;
    int colorRank = 0; ///< For sorting by color.
    Bytes colors;
    Bytes features; ///< Empty after indexing by color only.
};

/// Stores a content under a new id. If its hash is known, it takes over the old content's files.
ContentId addContent(Database& database, ContentHash hash, const ContentRecord& record);

/// The `model` of the content with this hash, if there is one.
[[nodiscard]] std::optional<std::uint64_t> modelOf(Database& database, ContentHash hash);

[[nodiscard]] std::optional<ContentId> contentWithHash(Database& database, ContentHash hash);

/// The highest id that has been given out.
[[nodiscard]] ContentId lastContentId(Database& database);

/// Has the next run extract these contents again.
void outdateContents(Database& database, std::span<const ContentId> contents);

/// Has the next scan read the files of contents that neither of two models made, but for those that failed.
void rereadOutdatedFiles(Database& database, std::uint64_t model, std::uint64_t otherModel);

/// Has the next scan look again at files that were skipped or taken for no picture, if another version of Tinct was the
/// last to index.
void noteIndexingVersion(Database& database, const QString& version);

/// In order of id.
[[nodiscard]] std::vector<std::pair<ContentId, ContentHash>> contentsBetween(Database& database, ContentId first,
                                                                             ContentId last);

[[nodiscard]] Bytes colorsOf(Database& database, ContentId content);

/// Walks the contents from `first` to `last` in order of id. The bytes last for the call.
void forEachFeatures(Database& database, ContentId first, ContentId last, std::uint64_t featureModel,
                     const std::function<void(ContentId, ByteView)>& use);

/// Empty if that model made none for the content.
[[nodiscard]] Bytes featuresOf(Database& database, ContentId content, std::uint64_t featureModel);

/// The contents that no file holds, but which segments may still have.
[[nodiscard]] std::vector<ContentId> absentContents(Database& database);

/// Those of them whose data is still stored, so that a file which turns up with the same bytes needs no decoding.
/// In order of id, and without those that are kept for missing photos.
[[nodiscard]] std::vector<ContentId> contentsToPurge(Database& database);
void purgeContents(Database& database, std::span<const ContentId> contents);

[[nodiscard]] int countPurged(Database& database, ContentId first, ContentId last);

/// Forgets purged contents that no segment has any more.
void forgetPurged(Database& database, ContentId first, ContentId last);

} // namespace tinct::catalog
