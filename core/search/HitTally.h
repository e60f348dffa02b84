#pragma once

#include "core/search/CodeJoin.h"

namespace tinct {

/// The contents that one content has hit most, in a fixed space. When it is full, a newcomer replaces the one with the
/// fewest hits, so chance hits displace each other.
class HitTally {
public:
    static constexpr int fewestHits = 4; ///< Between two photos, for them to be compared.

    /// Counts a hit `times` times. Lists come by rising number, and a pair gets one hit in each at most, so that a
    /// pattern which repeats does not pass for a likeness.
    void add(const CodeHit& hit, std::uint16_t list, int times);

    /// Asks for the tally's memory ahead of add().
    void prefetch() const;

    /// Those with enough hits, the likeliest first. The contents that share a code share its weight, so that a
    /// watermark does not crowd out a crop.
    [[nodiscard]] std::vector<ContentId> ranking() const;

private:
    static constexpr int size = 48;

    [[nodiscard]] int placeOf(ContentId other) const;
    [[nodiscard]] int weakestPlace() const;

    // A library has a tally for each photo, so the numbers are small, and stop at their largest value.
    std::array<ContentId, size> m_others{}; ///< No content has the id 0.
    std::array<std::uint16_t, size> m_weights{};
    std::array<std::uint16_t, size> m_lastLists{};
    std::array<std::uint8_t, size> m_hits{};
};

} // namespace tinct
