#include "core/search/HitTallies.h"

#include "core/base/Parallel.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace tinct {
namespace {

constexpr int soleWeight = 60; ///< Of a hit that is its code's only one. That of a photo's 1,024 codes fits in 16 bits.

constexpr std::size_t blockSize = 512; ///< So many tallies fit in a core's cache.

/// With this many candidates, one has to weigh several times as much as the typical one to stand out from the crowd.
constexpr std::size_t smallestCrowd = 20;
constexpr int standOutFactor = 3;

struct Vote {
    ContentId other;
    std::uint16_t tally; ///< In its block.
    std::uint16_t list;
    std::uint16_t weight;
    std::uint16_t hits;
};

template <typename T>
void addSaturating(T& sum, int amount)
{
    sum = static_cast<T>(std::min<int>(sum + amount, std::numeric_limits<T>::max()));
}

class Tally {
public:
    void add(const Vote& vote)
    {
        int place = placeOf(vote.other);
        if (place < 0) {
            place = weakestPlace();
            m_others[place] = vote.other;
            m_weights[place] = 0;
            m_hits[place] = 0;
        } else if (m_lastLists[place] == vote.list) {
            return;
        }
        addSaturating(m_weights[place], vote.weight);
        addSaturating(m_hits[place], vote.hits);
        m_lastLists[place] = vote.list;
    }

    [[nodiscard]] Candidates ranking(ContentId content) const
    {
        std::vector<std::pair<int, ContentId>> ranked;
        for (int place = 0; place < size; ++place) {
            if (m_hits[place] >= HitTallies::fewestHits) {
                ranked.emplace_back(m_weights[place], m_others[place]);
            }
        }
        std::ranges::sort(ranked, std::greater());
        const int crowdWeight = ranked.size() >= smallestCrowd ? ranked[smallestCrowd / 2].first : 0;
        Candidates candidates{content};
        candidates.others.reserve(ranked.size());
        for (const auto& [weight, other] : ranked) {
            candidates.others.push_back(other);
            candidates.standingOut += weight >= standOutFactor * crowdWeight ? 1 : 0;
        }
        return candidates;
    }

private:
    static constexpr int size = 48;

    /// -1 if it has none. This and the next visit every place, which lets the compiler take several at once.
    [[nodiscard]] int placeOf(ContentId other) const
    {
        int found = 0;
        for (int place = 0; place < size; ++place) {
            found += m_others[place] == other ? place + 1 : 0;
        }
        return found - 1;
    }

    /// Of those with the fewest hits, the one that was hit longest ago.
    [[nodiscard]] int weakestPlace() const
    {
        constexpr int placeBits = 6;
        static_assert(size <= 1 << placeBits);
        int least = std::numeric_limits<int>::max();
        for (int place = 0; place < size; ++place) {
            least = std::min(least, (m_hits[place] << 16 | m_lastLists[place]) << placeBits | place);
        }
        return least % (1 << placeBits);
    }

    // A library has a tally for each photo, so the numbers are small, and stop at their largest value.
    std::array<ContentId, size> m_others{}; ///< No content has the id 0.
    std::array<std::uint16_t, size> m_weights{};
    std::array<std::uint16_t, size> m_lastLists{};
    std::array<std::uint8_t, size> m_hits{};
};

} // namespace

/// The tallies of neighboring ids. All tallies are far too many for the cache, so a block's votes wait until there are
/// enough of them to be worth fetching it for.
class HitTallies::Block {
public:
    void add(const Vote& vote)
    {
        m_waiting[m_waitingCount] = vote;
        if (++m_waitingCount == m_waiting.size()) {
            count();
        }
    }

    std::span<const Tally> count()
    {
        for (const Vote& vote : std::span(m_waiting).first(std::exchange(m_waitingCount, 0))) {
            m_tallies[vote.tally].add(vote);
        }
        return m_tallies;
    }

private:
    std::size_t m_waitingCount = 0;
    std::array<Vote, 4 * blockSize> m_waiting{};
    std::array<Tally, blockSize> m_tallies;
};

HitTallies::HitTallies(ContentId first, ContentId last)
    : m_first(first)
    , m_blocks((qToUnderlying(last) - qToUnderlying(first)) / blockSize + 1)
{
}

HitTallies::~HitTallies() = default;

/// The threads share out the blocks, so each tally gets its hits in the order of the lists, however many there are.
void HitTallies::add(std::span<const std::vector<CodeHit>> lists, std::size_t firstList, int times)
{
    const std::size_t shares = std::min<std::size_t>(coreCount(), m_blocks.size());
    parallelFor(shares, [&](std::size_t share) {
        const std::size_t firstBlock = m_blocks.size() * share / shares;
        const std::size_t endBlock = m_blocks.size() * (share + 1) / shares;
        for (std::size_t list = 0; list < lists.size(); ++list) {
            for (const CodeHit& hit : lists[list]) {
                const std::size_t offset = qToUnderlying(hit.content) - qToUnderlying(m_first);
                if (offset / blockSize < firstBlock || offset / blockSize >= endBlock) {
                    continue;
                }
                m_blocks[offset / blockSize].add({hit.other, static_cast<std::uint16_t>(offset % blockSize),
                                                  static_cast<std::uint16_t>(firstList + list),
                                                  static_cast<std::uint16_t>(times * soleWeight / hit.crowd),
                                                  static_cast<std::uint16_t>(times)});
            }
        }
    });
}

std::vector<Candidates> HitTallies::candidates()
{
    std::vector<std::vector<Candidates>> found(m_blocks.size());
    parallelFor(m_blocks.size(), [&](std::size_t index) {
        std::size_t id = qToUnderlying(m_first) + index * blockSize;
        for (const Tally& tally : m_blocks[index].count()) {
            if (Candidates candidates = tally.ranking(static_cast<ContentId>(id)); !candidates.others.empty()) {
                found[index].push_back(std::move(candidates));
            }
            ++id;
        }
    });
    std::vector<Candidates> all;
    for (std::vector<Candidates>& some : found) {
        std::ranges::move(some, std::back_inserter(all));
    }
    return all;
}

} // namespace tinct
