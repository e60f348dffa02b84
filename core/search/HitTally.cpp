#include "core/search/HitTally.h"

#include <algorithm>
#include <limits>

namespace tinct {
namespace {

constexpr int soleWeight = 60; ///< Of a hit that is its code's only one. That of a photo's 1,024 codes fits in 16 bits.

template <typename T>
void addSaturating(T& sum, int amount)
{
    sum = static_cast<T>(std::min<int>(sum + amount, std::numeric_limits<T>::max()));
}

} // namespace

void HitTally::add(const CodeHit& hit, std::uint16_t list, int times)
{
    int place = placeOf(hit.other);
    if (place < 0) {
        place = weakestPlace();
        m_others[place] = hit.other;
        m_weights[place] = 0;
        m_hits[place] = 0;
    } else if (m_lastLists[place] == list) {
        return;
    }
    addSaturating(m_weights[place], times * soleWeight / hit.crowd);
    addSaturating(m_hits[place], times);
    m_lastLists[place] = list;
}

void HitTally::prefetch() const
{
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < sizeof(*this); offset += cacheLine) {
        __builtin_prefetch(reinterpret_cast<const char*>(this) + offset);
    }
}

std::vector<ContentId> HitTally::ranking() const
{
    std::vector<std::pair<int, ContentId>> ranked;
    for (int place = 0; place < size; ++place) {
        if (m_hits[place] >= fewestHits) {
            ranked.emplace_back(m_weights[place], m_others[place]);
        }
    }
    std::ranges::sort(ranked, std::greater());
    std::vector<ContentId> contents(ranked.size());
    std::ranges::transform(ranked, contents.begin(), [](const auto& entry) { return entry.second; });
    return contents;
}

/// -1 if it has none. This and the next visit every place, which lets the compiler take several at once.
int HitTally::placeOf(ContentId other) const
{
    int found = 0;
    for (int place = 0; place < size; ++place) {
        found += m_others[place] == other ? place + 1 : 0;
    }
    return found - 1;
}

/// Of those with the fewest hits, the one that was hit longest ago.
int HitTally::weakestPlace() const
{
    constexpr int placeBits = 6;
    static_assert(size <= 1 << placeBits);
    int least = std::numeric_limits<int>::max();
    for (int place = 0; place < size; ++place) {
        least = std::min(least, (m_hits[place] << 16 | m_lastLists[place]) << placeBits | place);
    }
    return least % (1 << placeBits);
}

} // namespace tinct
