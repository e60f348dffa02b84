#include "core/search/CodeJoin.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace tinct {
namespace {

template <typename T>
T* roomFor(std::size_t count, std::vector<T>& buffer)
{
    buffer.resize(std::max(buffer.size(), count));
    return buffer.data();
}

bool areNear(std::uint64_t first, std::uint64_t second, int farthest)
{
    return std::popcount(first ^ second) <= farthest;
}

} // namespace

std::vector<CodeHit> CodeJoin::takeHits(Reach reach)
{
    setWanted(false);
    const std::size_t oldCount = m_entries.size();
    if (oldCount == 0) {
        m_entries.swap(m_new);
    }
    m_entries.insert(m_entries.end(), m_new.begin(), m_new.end());
    for (int key = 0; key < keyCount; ++key) {
        findPartners(makeChains(key), key, reach);
    }

    std::vector<CodeHit> hits;
    for (const Entry& entry : std::span(m_entries).subspan(oldCount)) {
        if (entry.partner == manyPartners) {
            addHitsOf(entry, reach, hits);
        } else if (entry.partner != noPartner && m_entries[entry.partner].content != entry.content) {
            hits.push_back({entry.content, m_entries[entry.partner].content});
        }
    }

    for (int key = 0; key < keyCount; ++key) {
        for (const Entry& entry : m_entries) {
            m_chains[key].heads[keyOf(entry.code, key)] = endOfChain;
        }
    }
    m_new.clear();
    m_entries.clear();
    return hits;
}

std::span<const std::uint32_t> CodeJoin::withWantedKeys(std::span<const std::uint64_t> codes)
{
    if (codes.empty()) {
        return {};
    }
    setWanted(true);
    const std::uint8_t* isWanted = m_isWanted.data();
    std::uint32_t* passed = roomFor(codes.size(), m_passed);
    std::size_t count = 0;
    for (std::uint32_t index = 0; const std::uint64_t code : codes) {
        if ((isWanted[keyOf(code, 0)] | isWanted[keyOf(code, 1)] | isWanted[keyOf(code, 2)] | isWanted[keyOf(code, 3)])
            != 0) {
            passed[count++] = index;
        }
        ++index;
    }
    return {passed, count};
}

void CodeJoin::setWanted(bool areWanted)
{
    if (std::exchange(m_areKeysWanted, areWanted) == areWanted) {
        return;
    }
    for (const Entry& entry : m_new) {
        for (int key = 0; key < keyCount; ++key) {
            m_isWanted[keyOf(entry.code, key)] = areWanted ? 1 : 0;
        }
    }
}

/// Returns a walk for each entry that is not the last of its chain. That cannot be predicted, so neither this nor
/// findPartners() branches on it: they write each walk down, and count only those that go on.
std::span<CodeJoin::Walk> CodeJoin::makeChains(int key)
{
    const Entry* entries = m_entries.data();
    std::int32_t* heads = m_chains[key].heads.data();
    std::int32_t* next = roomFor(m_entries.size(), m_chains[key].next);
    const auto size = static_cast<std::int32_t>(m_entries.size());
    for (std::int32_t index = size - 1; index >= 0; --index) {
        next[index] = std::exchange(heads[keyOf(entries[index].code, key)], index);
    }
    Walk* walks = roomFor(m_entries.size(), m_walks);
    std::size_t count = 0;
    for (std::int32_t index = 0; index < size; ++index) {
        const std::int32_t following = next[index];
        walks[count] = {index, following};
        count += following != endOfChain ? 1 : 0;
    }
    return {walks, count};
}

/// Takes all walks a step at a time. Few entries have several partners, and this spares the others the slow
/// addHitsOf().
void CodeJoin::findPartners(std::span<Walk> walks, int key, Reach reach)
{
    Entry* entries = m_entries.data();
    const std::int32_t* next = m_chains[key].next.data();
    for (int step = 0; step < reach.longestWalk && !walks.empty(); ++step) {
        std::size_t count = 0;
        for (const auto [from, at] : walks) {
            if (areNear(entries[from].code, entries[at].code, reach.farthest)) {
                entries[from].meet(at);
                entries[at].meet(from);
            }
            const std::int32_t following = next[at];
            walks[count] = {from, following};
            count += following != endOfChain ? 1 : 0;
        }
        walks = walks.first(count);
    }
    for (const auto [from, at] : walks) { // These are all that have some of their chain too far off to have met it.
        entries[from].partner = manyPartners;
        entries[at].partner = manyPartners;
    }
}

void CodeJoin::addHitsOf(const Entry& entry, Reach reach, std::vector<CodeHit>& hits) const
{
    const std::size_t first = hits.size();
    const auto own = [&] { return std::span(hits).subspan(first); };
    for (int key = 0; key < keyCount; ++key) {
        const Chains& chains = m_chains[key];
        for (int index = chains.heads[keyOf(entry.code, key)], steps = 0;
             index != endOfChain && steps < reach.longestWalk && own().size() < mostHitsPerCode;
             index = chains.next[index], ++steps) {
            const Entry& other = m_entries[index];
            if (other.content != entry.content && areNear(other.code, entry.code, reach.farthest)
                && std::ranges::count(own(), other.content, &CodeHit::other) == 0) {
                hits.push_back({entry.content, other.content});
            }
        }
    }
    for (CodeHit& hit : own()) {
        hit.crowd = static_cast<int>(own().size());
    }
}

} // namespace tinct
