#pragma once

#include "core/catalog/Database.h"

/// What makes one of several contents the one to keep, and takes a second look at its file to find out.
namespace tinct::catalog {

struct Merit {
    int originality = 0; ///< See Inventory::originality.
    float sharpness = 0; ///< See sharpnessOf().
};

/// What has not been measured is 0.
[[nodiscard]] Merit meritOf(Database& database, ContentId content);

/// The contents that name a camera and have a copy or an edit, but whose originality is not yet known.
[[nodiscard]] std::vector<ContentId> contentsNeedingOriginality(Database& database);
void saveOriginality(Database& database, ContentId content, int originality);

[[nodiscard]] bool hasSharpness(Database& database, ContentId content);
void saveSharpness(Database& database, ContentId content, float sharpness);

} // namespace tinct::catalog
