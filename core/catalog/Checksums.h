#pragma once

#include "core/catalog/Database.h"

/// The checksums of what is stored of each content.
namespace tinct::catalog {

/// Nothing for data that an older version stored, which is taken to be intact.
using Checksum = std::optional<std::int64_t>;

[[nodiscard]] bool matches(ByteView bytes, Checksum checksum);

struct Checksums {
    ContentId content{};
    bool isKnownDamaged = false; ///< It is waiting to be extracted again, so damage is no news.
    Checksum thumbnail;
    Checksum colors;
    Checksum features;
};

/// Nothing if there is no such content.
[[nodiscard]] std::optional<Checksums> checksumsOf(Database& database, ContentId content);

/// Those of every content, by rising id.
[[nodiscard]] std::vector<Checksums> allChecksums(Database& database);

/// Records the checksums of a thumbnail, and of the content's colors and features as they are stored now.
void recordChecksums(Database& database, ContentId content, ByteView thumbnail);

[[nodiscard]] bool areColorsAndFeaturesIntact(Database& database, const Checksums& checksums);

/// Has the next indexing run extract these contents again.
void markDamaged(Database& database, std::span<const ContentId> contents);

/// These two leave out the contents that are known to be damaged, and go by rising id.
[[nodiscard]] std::vector<ContentId> contentsWithoutChecksums(Database& database);
[[nodiscard]] std::vector<ContentId> contentsToCheck(Database& database, ContentId after,
                                                     std::optional<int> limit = {});

/// The highest id of a content that is not known to be damaged, or 0.
[[nodiscard]] ContentId lastContentToCheck(Database& database);

/// Where and when the last check for damage ended.
struct CheckPosition {
    ContentId last{};
    QDateTime time;
};

[[nodiscard]] CheckPosition checkPosition(Database& database);
void saveCheckPosition(Database& database, const CheckPosition& position);

} // namespace tinct::catalog
