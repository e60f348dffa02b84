#pragma once

#include "core/library/Library.h"
#include "core/library/duplicates/PhotoGroup.h"

namespace tinct {

/// Groups to review, and their totals. All that takes time for each group is done in making it, so that belongs in a
/// job.
struct Review {
    struct Totals {
        std::int64_t marked = 0;
        std::int64_t markedBytes = 0;
        std::int64_t reclaimableBytes = 0;
        std::int64_t groupsWithSmallerCopies = 0; ///< Where there may be some that are not marked yet.

        friend bool operator==(const Totals&, const Totals&) = default;
    };

    Review() = default;

    /// A group is kept whole if any of its members is among `passing`. With no such list, all are.
    explicit Review(std::vector<PhotoGroup> found, std::optional<std::vector<FileId>> passing = {});

    /// Changes the user's choices in a group, and returns those that are to be saved.
    [[nodiscard]] std::vector<FileChoice> change(std::size_t group, const std::function<void(PhotoGroup&)>& change);

    void remove(std::size_t group);

    std::vector<PhotoGroup> groups;
    Totals totals;
    std::size_t fingerprint = 0; ///< The same for two reviews that show the same.

private:
    /// `times` is 1 to count a group in, and -1 to take it out again.
    void count(int times, const PhotoGroup& group);
};

} // namespace tinct
