#pragma once

#include "core/base/Job.h"
#include "core/index/Snapshot.h"

namespace tinct {

/// The contents that one content is worth comparing with, the likeliest first.
struct Candidates {
    ContentId content{};
    std::vector<ContentId> others;

    /// So many of the first are worth a full comparison. Any others are a crowd: dozens of pictures that resemble this
    /// one about equally, as frames of a time lapse, screenshots of one program or photos with one logo do.
    std::size_t standingOut = 0;
};

/// The candidates of each content from `first` to `last` that has any, by rising id. They are among the contents of
/// `known` up to `last`.
///
/// The inverted file is joined with itself, one word at a time, on all cores. Color layouts are joined likewise, for
/// pictures that have few features or none. It reads the index once at most, and holds about 500 bytes for each id
/// from `first` to `last`.
[[nodiscard]] std::vector<Candidates> findCandidates(const Snapshot& snapshot, const ContentSet& known, ContentId first,
                                                     ContentId last, const Job& job = {});

} // namespace tinct
