#include "core/search/DuplicateCandidates.h"

#include <QObject>
#include <QVarLengthArray>

#include <algorithm>
#include <array>

namespace tinct {
namespace {

// Two codes are a hit if they agree in a whole key and differ in few bits overall.
constexpr int keyBits = 16;
constexpr int keyCount = 64 / keyBits;
constexpr int farthestShape = 12;
constexpr int farthestLayout = 10;

// These bound the work on a key that thousands of photos have, as from a watermark or a time lapse.
constexpr int longestWalk = 48;
constexpr int mostHitsPerCode = 16;

constexpr int fewestHits = 4; ///< Between two photos, for them to be compared.

struct Entry {
    std::uint64_t code;
    ContentId content;
};

using Hits = QVarLengthArray<ContentId, mostHitsPerCode>;

/// Finds near codes in a list. Its tables are kept from one list to the next.
class CodeJoin {
public:
    /// Calls `use(ContentId, const Hits&)` for each entry that is `isNew`, with the other contents that it hits.
    template <typename IsNew, typename Use>
    void run(std::span<const Entry> entries, int farthest, IsNew isNew, Use use)
    {
        m_new.clear();
        std::ranges::copy_if(entries, std::back_inserter(m_new), isNew, &Entry::content);
        setHeadsOfNew(endOfChain);
        m_next.resize(entries.size());
        for (std::int32_t index = 0; const Entry& entry : entries) {
            for (int key = 0; key < keyCount; ++key) {
                if (std::int32_t& head = headOf(entry, key); head != unwanted) {
                    m_next[index][key] = std::exchange(head, index);
                }
            }
            ++index;
        }
        for (const Entry& entry : m_new) {
            if (const Hits hits = hitsOf(entry, entries, farthest); !hits.isEmpty()) {
                use(entry.content, hits);
            }
        }
        setHeadsOfNew(unwanted);
    }

private:
    static constexpr std::int32_t endOfChain = -1;
    static constexpr std::int32_t unwanted = -2; ///< No new entry has this key, so nothing is chained under it.

    std::int32_t& headOf(const Entry& entry, int key)
    {
        return m_heads[key << keyBits | static_cast<std::uint16_t>(entry.code >> key * keyBits)];
    }

    void setHeadsOfNew(std::int32_t value)
    {
        for (const Entry& entry : m_new) {
            for (int key = 0; key < keyCount; ++key) {
                headOf(entry, key) = value;
            }
        }
    }

    Hits hitsOf(const Entry& entry, std::span<const Entry> entries, int farthest)
    {
        Hits hits;
        for (int key = 0; key < keyCount; ++key) {
            for (int index = headOf(entry, key), steps = 0;
                 index != endOfChain && steps < longestWalk && hits.size() < mostHitsPerCode;
                 index = m_next[index][key], ++steps) {
                const Entry& other = entries[index];
                if (other.content != entry.content && std::popcount(other.code ^ entry.code) <= farthest
                    && !hits.contains(other.content)) {
                    hits.append(other.content);
                }
            }
        }
        return hits;
    }

    std::vector<std::int32_t> m_heads = std::vector<std::int32_t>(keyCount << keyBits, unwanted);
    std::vector<std::array<std::int32_t, keyCount>> m_next;
    std::vector<Entry> m_new;
};

/// The contents that one content has hit most, in a fixed space. When it is full, a newcomer replaces the one with the
/// fewest hits, so chance hits displace each other.
class Tally {
public:
    /// A pair gets one hit under a word at most, so that a pattern which repeats does not pass for a likeness.
    void add(ContentId other, std::uint16_t word, std::uint16_t hits, float weight)
    {
        auto place = static_cast<std::size_t>(std::ranges::find(m_others, other) - m_others.begin());
        if (place == size) {
            place = weakestPlace();
            m_others[place] = other;
            m_counts[place] = {};
        } else if (m_counts[place].lastWord == word) {
            return;
        }
        m_counts[place] = {m_counts[place].weight + weight, static_cast<std::uint16_t>(m_counts[place].hits + hits),
                           word};
    }

    [[nodiscard]] std::vector<ContentId> ranking() const
    {
        std::vector<std::pair<float, ContentId>> ranked;
        for (std::size_t place = 0; place < size; ++place) {
            if (m_counts[place].hits >= fewestHits) {
                ranked.emplace_back(m_counts[place].weight, m_others[place]);
            }
        }
        std::ranges::sort(ranked, std::greater());
        std::vector<ContentId> contents(ranked.size());
        for (std::size_t rank = 0; rank < contents.size(); ++rank) {
            contents[rank] = ranked[rank].second;
        }
        return contents;
    }

private:
    static constexpr std::size_t size = 48;

    struct Count {
        float weight = 0;
        std::uint16_t hits = 0;
        std::uint16_t lastWord = 0;
    };

    /// Of those with the fewest hits, the one that was hit longest ago.
    [[nodiscard]] std::size_t weakestPlace() const
    {
        const auto worth = [](const Count& count) { return std::uint32_t{count.hits} << 16U | count.lastWord; };
        return std::ranges::min_element(m_counts, {}, worth) - m_counts.begin();
    }

    std::array<ContentId, size> m_others{}; ///< No content has the id 0.
    std::array<Count, size> m_counts{};
};

/// The signs of the Walsh-Hadamard transform of the cells' lightness, which resizing and exposure hardly change.
std::uint64_t layoutCode(const ColorLayout& layout)
{
    constexpr std::size_t channels = 3;
    std::array<int, 64> values{};
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        values[cell] = layout[cell % layout.size()][cell / layout.size() * channels];
    }
    for (std::size_t step = 1; step < values.size(); step *= 2) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            if ((i & step) == 0) {
                values[i + step] = std::exchange(values[i], values[i] + values[i + step]) - values[i + step];
            }
        }
    }
    std::uint64_t code = 0;
    for (const int value : values) {
        code = code << 1U | (value > 0 ? 1U : 0U);
    }
    return code;
}

class CandidateSearch {
public:
    CandidateSearch(const Snapshot& snapshot, const ContentSet& known, ContentId first, ContentId last)
        : m_snapshot(snapshot)
        , m_known(known)
        , m_first(first)
        , m_last(last)
        , m_tallies(placeOf(last) + 1)
    {
    }

    /// A word and its mirror image are one list.
    void joinWord(std::uint16_t word)
    {
        m_entries.clear();
        addPostings(word, true);
        if (std::ranges::any_of(m_entries, [this](const Entry& entry) { return entry.content >= m_first; })) {
            addPostings(word, false);
            join(word, farthestShape, 1);
        }
    }

    /// A hit by layout is enough by itself.
    void joinLayouts()
    {
        m_entries.clear();
        for (const ColorSegment& segment : m_snapshot.colors) {
            for (std::size_t row = 0; row < segment.contents().size(); ++row) {
                add({layoutCode(segment.layout(row)), segment.contents()[row]});
            }
        }
        join(wordCount / 2, farthestLayout, fewestHits);
    }

    [[nodiscard]] std::vector<Candidates> candidates() const
    {
        std::vector<Candidates> all;
        for (std::size_t place = 0; place < m_tallies.size(); ++place) {
            if (std::vector<ContentId> others = m_tallies[place].ranking(); !others.empty()) {
                all.push_back({static_cast<ContentId>(qToUnderlying(m_first) + place), std::move(others)});
            }
        }
        return all;
    }

private:
    [[nodiscard]] std::size_t placeOf(ContentId content) const
    {
        return qToUnderlying(content) - qToUnderlying(m_first);
    }

    void add(const Entry& entry)
    {
        if (entry.content <= m_last && m_known.contains(entry.content)) {
            m_entries.push_back(entry);
        }
    }

    /// From the segments that reach the new contents, or from the others, which need not be read for every word.
    void addPostings(std::size_t word, bool ofRecentSegments)
    {
        for (const auto& [start, segment] : m_snapshot.words) {
            const bool isRecent = qToUnderlying(start) + segment.slotCount() > qToUnderlying(m_first);
            if (isRecent != ofRecentSegments || start > m_last) {
                continue;
            }
            for (const std::size_t form : {2 * word, 2 * word + 1}) {
                const WordSegment::Postings postings = segment.postingsOf(form);
                for (std::size_t i = 0; i < postings.shapes.size(); ++i) {
                    add({postings.shapes[i], static_cast<ContentId>(qToUnderlying(start) + postings.photos[i])});
                }
            }
        }
    }

    /// The contents that share a code share its weight, so that a watermark does not crowd out a crop.
    void join(std::uint16_t word, int farthest, std::uint16_t hitsEach)
    {
        const auto isNew = [this](ContentId content) { return content >= m_first; };
        m_join.run(m_entries, farthest, isNew, [&](ContentId content, const Hits& hits) {
            const float weight = static_cast<float>(hitsEach) / static_cast<float>(hits.size());
            for (const ContentId other : hits) {
                m_tallies[placeOf(content)].add(other, word, hitsEach, weight);
            }
        });
    }

    const Snapshot& m_snapshot;
    const ContentSet& m_known;
    ContentId m_first;
    ContentId m_last;
    std::vector<Tally> m_tallies; ///< For each content from the first to the last.
    std::vector<Entry> m_entries;
    CodeJoin m_join;
};

} // namespace

std::vector<Candidates> findCandidates(const Snapshot& snapshot, const ContentSet& known, ContentId first,
                                       ContentId last, const Job& job)
{
    const QString activity = QObject::tr("Looking for duplicates");
    CandidateSearch search(snapshot, known, first, last);
    constexpr std::size_t words = wordCount / 2;
    const std::size_t contents = qToUnderlying(last) - qToUnderlying(first) + 1;
    for (std::uint16_t word = 0; word < words; ++word) {
        job.report(activity, contents * word / words, contents);
        search.joinWord(word);
    }
    search.joinLayouts();
    return search.candidates();
}

} // namespace tinct
