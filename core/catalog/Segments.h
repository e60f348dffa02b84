#pragma once

#include "core/catalog/Database.h"

/// The record of which segment files are complete.
namespace tinct::catalog {

struct SegmentRecord {
    QString name; ///< Of the file, and never used twice.
    QString kind; ///< What is in it and which model it is for.
    ContentId first{};
    ContentId last{};
    std::int64_t stamp = 0; ///< The file's, when its hash was last seen to be right.
    ContentHash hash;
};

/// By first id.
[[nodiscard]] std::vector<SegmentRecord> segments(Database& database);

/// Replaces the segments of its kind that it overlaps, and returns their names.
std::vector<QString> saveSegment(Database& database, const SegmentRecord& segment);

void removeSegment(Database& database, const QString& name);

} // namespace tinct::catalog
