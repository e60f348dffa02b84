#pragma once

#include "core/base/Ids.h"

#include <array>
#include <span>
#include <vector>

namespace tinct {

/// One of a new content's codes is near one of another content's.
struct CodeHit {
    ContentId content{};
    ContentId other{};
    int crowd = 1; ///< How many contents that code has hit.
};

/// Finds the near codes in a list by multi-index hashing (Norouzi, Punjani and Fleet 2012): two codes are a hit if they
/// agree in one of four 16-bit keys and differ in few bits overall. Its tables are kept from one list to the next.
class CodeJoin {
public:
    struct Reach {
        int farthest;    ///< In bits.
        int longestWalk; ///< How many codes with the same key one is held against.
    };

    /// This and the longest walk bound the work on a key that thousands of photos have, as from a watermark or a time
    /// lapse. Such a code hits the first in the list, the old before the new, so that all who share it meet the same
    /// few.
    static constexpr int mostHitsPerCode = 16;

    /// All new codes are added before the first old one.
    void addNew(std::uint64_t code, ContentId content) { m_new.push_back({code, content}); }

    [[nodiscard]] bool hasNew() const { return !m_new.empty(); }

    /// Adds those that may hit a new code. `contentAt(index)` is asked only for them, and gives 0 to leave one out.
    template <typename ContentAt>
    void addOld(std::span<const std::uint64_t> codes, ContentAt contentAt)
    {
        for (const std::uint32_t index : withWantedKeys(codes)) {
            if (const ContentId content = contentAt(index); content != ContentId()) {
                m_entries.push_back({codes[index], content});
            }
        }
    }

    /// The hits of the new codes, in their order. It empties the list.
    [[nodiscard]] std::vector<CodeHit> takeHits(Reach reach);

private:
    static constexpr int keyBits = 16;
    static constexpr int keyCount = 64 / keyBits;
    static constexpr std::int32_t endOfChain = -1;
    static constexpr std::int32_t noPartner = -1;
    static constexpr std::int32_t manyPartners = -2; ///< Or it is not known how many.

    struct Entry {
        std::uint64_t code;
        ContentId content;
        std::int32_t partner = noPartner; ///< The index of the one entry that it is near.

        void meet(std::int32_t other) { partner = partner == noPartner || partner == other ? other : manyPartners; }
    };

    /// For one key, the entries that agree in it, in the order of the list.
    struct Chains {
        std::vector<std::int32_t> heads = std::vector<std::int32_t>(1U << keyBits, endOfChain);
        std::vector<std::int32_t> next;
    };

    /// An entry, and how far down its chain it has come.
    struct Walk {
        std::int32_t from;
        std::int32_t at;
    };

    static std::uint16_t keyOf(std::uint64_t code, int key)
    {
        return static_cast<std::uint16_t>(code >> key * keyBits);
    }

    std::span<const std::uint32_t> withWantedKeys(std::span<const std::uint64_t> codes);
    void setWanted(bool areWanted);
    std::span<Walk> makeChains(int key);
    void findPartners(std::span<Walk> walks, int key, Reach reach);
    void addHitsOf(const Entry& entry, Reach reach, std::vector<CodeHit>& hits) const;

    std::vector<Entry> m_new;
    std::vector<Entry> m_entries; ///< The old ones, and in takeHits() the new ones after them.
    std::array<Chains, keyCount> m_chains;
    std::vector<Walk> m_walks;
    std::vector<std::uint8_t> m_isWanted = std::vector<std::uint8_t>(1U << keyBits); ///< As any key of a new code.
    bool m_areKeysWanted = false;
    std::vector<std::uint32_t> m_passed;
};

} // namespace tinct
