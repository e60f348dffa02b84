#pragma once

#include "core/search/CodeJoin.h"
#include "core/search/DuplicateCandidates.h"

namespace tinct {

/// For each new content, the others that it has hit most, in a fixed space. When that is full, a newcomer replaces the
/// one with the fewest hits, so chance hits displace each other.
class HitTallies {
public:
    static constexpr int fewestHits = 4; ///< Between two photos, for them to be compared.

    HitTallies(ContentId first, ContentId last);
    ~HitTallies();

    /// Counts each hit `times` times, on all cores. The lists are numbered from `firstList` on, and come by rising
    /// number. A pair gets one hit in each at most, so that a pattern which repeats does not pass for a likeness.
    void add(std::span<const std::vector<CodeHit>> lists, std::size_t firstList, int times);

    /// By rising id. The contents that share a code share its weight, so that a watermark does not crowd out a crop.
    [[nodiscard]] std::vector<Candidates> candidates();

private:
    class Block;

    ContentId m_first;
    std::vector<Block> m_blocks; ///< In one piece, which goes back to the system when it is freed.
};

} // namespace tinct
