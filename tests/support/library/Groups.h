#pragma once

#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/duplicates/Duplicates.h"
#include "tests/support/library/TestLibrary.h"

namespace tinct::test {

/// Rescans, and searches for duplicates.
[[nodiscard]] inline std::vector<PhotoGroup> scanned(TestLibrary& t, IndexDepth depth = IndexDepth::Full)
{
    t.index(depth);
    scanForDuplicates(t.library);
    return duplicateGroups(t.library);
}

/// Each group as its keeper and then the others, such as "a.jpg, b.jpg identical*". A star shows what is marked for the
/// trash.
[[nodiscard]] inline QStringList summary(const std::vector<PhotoGroup>& groups)
{
    QStringList lines;
    for (const PhotoGroup& group : groups) {
        QStringList names{toText(group.members[0].photo.path.filename())};
        for (std::size_t i = 1; i < group.members.size(); ++i) {
            names << toText(group.members[i].photo.path.filename()) + ' ' + toText(group.relationOf(i))
                         + (group.members[i].isMarked() ? "*" : "");
        }
        lines << names.join(", ");
    }
    return lines;
}

[[nodiscard]] inline QStringList similarShots(TestLibrary& t)
{
    return summary(similarShotGroups(t.library));
}

} // namespace tinct::test
