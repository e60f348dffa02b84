#pragma once

#include "core/library/Library.h"
#include "core/library/duplicates/PhotoGroup.h"

namespace tinct {

/// Groups to review, and what is suggested for them. All that takes time for each group is done in making it, so that
/// belongs in a job.
struct Review {
    struct Totals {
        std::int64_t marked = 0;
        std::int64_t markedBytes = 0;
        std::int64_t reclaimableBytes = 0;

        /// `times` is 1 to count a group in, and -1 to take it out again.
        void add(int times, const PhotoGroup& group, std::size_t keeper,
                 const std::function<bool(std::size_t)>& isMarked);

        friend bool operator==(const Totals&, const Totals&) = default;
    };

    Review() = default;

    /// A group is kept whole if any of its members is among `passing`. With no such list, all are.
    explicit Review(std::vector<PhotoGroup> found, std::optional<std::vector<FileId>> passing = {});

    /// Whether a member is marked for the trash unless the user says otherwise.
    [[nodiscard]] bool suggests(const PhotoGroup& group, std::size_t member, std::size_t keeper) const;

    void remove(std::size_t group);

    std::vector<PhotoGroup> groups;
    Totals suggested;            ///< With the first of each group as its keeper.
    std::size_t fingerprint = 0; ///< The same for two reviews that show the same.

private:
    void count(int times, const PhotoGroup& group);

    std::vector<FileId> m_filteredOut; ///< Of the members, in rising order.
};

/// Whether a member can go to the trash while the keeper stays.
[[nodiscard]] bool canMark(const PhotoGroup& group, std::size_t member, std::size_t keeper);

} // namespace tinct
