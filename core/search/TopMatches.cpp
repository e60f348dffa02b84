#include "core/search/TopMatches.h"

#include <algorithm>

namespace tinct {

void TopMatches::offer(const RankedContent& match)
{
    m_matches.push_back(match);
    if (m_matches.size() / 2 > m_count) {
        dropWorst();
    }
}

std::vector<RankedContent> TopMatches::take()
{
    dropWorst();
    std::ranges::sort(m_matches, ranksBefore);
    return std::move(m_matches);
}

void TopMatches::dropWorst()
{
    if (m_matches.size() > m_count) {
        const auto cut = m_matches.begin() + static_cast<std::ptrdiff_t>(m_count);
        std::ranges::nth_element(m_matches, cut, ranksBefore);
        m_lowestKept = cut->score;
        m_matches.erase(cut, m_matches.end());
    }
}

} // namespace tinct
