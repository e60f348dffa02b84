#pragma once

#include "core/library/Library.h"
#include "core/library/duplicates/PhotoGroup.h"

/// The second tier of a cleanup: files that are nothing but a reduction of a file that stays.
namespace tinct {

/// Why `copy` is not proven to be a mere reduction of `keeper`, or an empty string if it is. It reads both in full.
///
/// The copy must have clearly fewer pixels, hold nothing that the keeper lacks, and differ from the reduced keeper by
/// no more than its own compression explains; and the keeper must have real detail beyond it.
[[nodiscard]] QString doubtAboutSmallerCopy(Library& library, const Photo& copy, const Photo& keeper,
                                            const Job& job = {});

/// Whether markSmallerCopies() would have anything to examine in a group.
[[nodiscard]] bool mayHaveSmallerCopies(const PhotoGroup& group);

struct SmallerCopiesReport {
    std::vector<FileChoice> marks; ///< To be saved, if they are to last.
    std::vector<Problem> doubts;   ///< The smaller files that stay, and why.
};

/// Marks each proven smaller copy in these groups, unless the user has unmarked it or its place holds it back.
SmallerCopiesReport markSmallerCopies(Library& library, std::span<PhotoGroup> groups, const Job& job = {});

} // namespace tinct
