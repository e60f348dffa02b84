#pragma once

#include "core/base/Ids.h"
#include "core/search/Relation.h"

#include <limits>
#include <optional>
#include <vector>

namespace tinct {

struct RankedContent {
    ContentId content{};
    float score = 0;            ///< From 0 to 1.
    std::uint64_t tieBreak = 0; ///< See ColorSegment::tieBreak().
    Relation relation = Relation::Similar;
    std::optional<ContentId> via{}; ///< The result through which query expansion found it, if the query did not.
};

[[nodiscard]] inline bool ranksBefore(const RankedContent& first, const RankedContent& second)
{
    return first.score != second.score ? first.score > second.score : first.tieBreak < second.tieBreak;
}

/// Keeps the best `count` of all that it is offered, in time and memory that follow the offers.
class TopMatches {
public:
    explicit TopMatches(std::size_t count)
        : m_count(count)
    {
    }

    /// A quick test that spares most callers the making of an offer.
    [[nodiscard]] bool couldUse(float score) const { return score >= m_lowestKept; }

    void offer(const RankedContent& match);

    /// Best first.
    [[nodiscard]] std::vector<RankedContent> take();

private:
    void dropWorst();

    std::size_t m_count;
    float m_lowestKept = std::numeric_limits<float>::lowest();
    std::vector<RankedContent> m_matches;
};

} // namespace tinct
