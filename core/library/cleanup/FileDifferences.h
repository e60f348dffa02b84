#pragma once

#include "core/library/Library.h"

namespace tinct {

/// One line of the table of what each of two files has that the other lacks.
struct FileDifference {
    QString topic;
    std::array<QString, 2> values; ///< For each file, what it has beyond the other. Empty if it has nothing.
};

/// Compares what two photos hold besides their pictures, and what belongs with them: pixels, metadata, depth and gain
/// maps, companions and categories. It reads both files, and says so in a line if one cannot be read. The lines in
/// which the second has something come first, since that is the one whose removal is in question.
[[nodiscard]] std::vector<FileDifference> fileDifferences(Library& library, const Photo& first, const Photo& second,
                                                          const Job& job = {});

} // namespace tinct
