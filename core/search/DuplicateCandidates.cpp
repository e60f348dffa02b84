#include "core/search/DuplicateCandidates.h"

#include "core/base/Parallel.h"
#include "core/base/Pool.h"
#include "core/search/HitTally.h"

#include <QObject>

#include <algorithm>
#include <ranges>

namespace tinct {
namespace {

// In bits, of 64.
constexpr int farthestShape = 12;
constexpr int farthestLayout = 10;

constexpr std::size_t wordLists = wordCount / 2; ///< A word and its mirror image are one list.

/// Lists are joined in batches, whose hits wait in memory. This is a batch's lists times the new contents, and makes
/// about a million codes.
constexpr std::size_t batchVolume = 1000 * wordLists;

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

/// The threads share out the lists to find hits, and then the contents to count them. So each tally gets its hits in
/// the order of the lists, however many threads there are.
class CandidateSearch {
public:
    CandidateSearch(const Snapshot& snapshot, const ContentSet& known, ContentId first, ContentId last)
        : m_snapshot(snapshot)
        , m_known(known)
        , m_first(first)
        , m_places(offsetOf(last) + 1)
    {
        for (const ContentId content : known.toVector()) {
            if (content >= first && content <= last) {
                m_places[offsetOf(content)] = static_cast<std::uint32_t>(m_new.size());
                m_new.push_back(content);
                m_newSet.insert(content);
            }
        }
        m_tallies.resize(m_new.size());
    }

    void joinWords(const Job& job)
    {
        const QString activity = QObject::tr("Looking for duplicates");
        const std::size_t batch = std::max<std::size_t>(1, batchVolume / std::max<std::size_t>(1, m_new.size()));
        for (std::size_t first = 0; first < wordLists; first += batch) {
            std::vector<std::vector<CodeHit>> hits(std::min(batch, wordLists - first));
            parallelFor(hits.size(), [&](std::size_t i) {
                job.throwIfCancelled();
                hits[i] = hitsInList(first + i);
            });
            count(hits, first, 1);
            job.report(activity, m_new.size() * (first + hits.size()) / wordLists, m_new.size());
        }
    }

    /// A hit by layout is enough by itself.
    void joinLayouts()
    {
        std::vector<std::vector<std::uint64_t>> codes(m_snapshot.colors.size());
        parallelFor(codes.size(), [&](std::size_t i) {
            const ColorSegment& segment = m_snapshot.colors[i];
            for (std::size_t row = 0; row < segment.contents().size(); ++row) {
                codes[i].push_back(layoutCode(segment.layout(row)));
            }
        });
        const auto forEachPart = [&](auto use) {
            for (std::size_t i = 0; i < codes.size(); ++i) {
                use(codes[i], [contents = m_snapshot.colors[i].contents()](std::size_t row) { return contents[row]; });
            }
        };
        count(std::array{hitsAmong(forEachPart, farthestLayout)}, wordLists, HitTally::fewestHits);
    }

    [[nodiscard]] std::vector<Candidates> candidates() const
    {
        std::vector<Candidates> all;
        for (std::size_t place = 0; place < m_tallies.size(); ++place) {
            if (std::vector<ContentId> others = m_tallies[place].ranking(); !others.empty()) {
                all.push_back({m_new[place], std::move(others)});
            }
        }
        return all;
    }

private:
    [[nodiscard]] std::size_t offsetOf(ContentId content) const
    {
        return qToUnderlying(content) - qToUnderlying(m_first);
    }

    std::vector<CodeHit> hitsInList(std::size_t list)
    {
        const auto forEachPart = [&](auto use) {
            for (const auto& [start, segment] : m_snapshot.words) {
                for (const std::size_t word : {2 * list, 2 * list + 1}) {
                    const WordSegment::Postings postings = segment.postingsOf(word);
                    use(postings.shapes, [base = qToUnderlying(start), photos = postings.photos](std::size_t i) {
                        return static_cast<ContentId>(base + photos[i]);
                    });
                }
            }
        };
        return hitsAmong(forEachPart, farthestShape);
    }

    /// Joins a list that lies in several segments. `forEachPart(use)` calls `use(codes, contentAt)` for each part, in
    /// which the contents rise. So the new ones are at its end, and of the old ones only the codes need be read.
    template <typename ForEachPart>
    std::vector<CodeHit> hitsAmong(ForEachPart forEachPart, int farthest)
    {
        const auto join = m_joins.borrow(std::make_unique<CodeJoin>);
        QVarLengthArray<std::size_t> oldCounts;
        forEachPart([&](std::span<const std::uint64_t> codes, auto contentAt) {
            const auto indexes = std::views::iota(0U, static_cast<std::uint32_t>(codes.size()));
            const auto isOld = [&](std::size_t index) { return contentAt(index) < m_first; };
            oldCounts.append(std::ranges::partition_point(indexes, isOld) - indexes.begin());
            for (std::size_t index = oldCounts.back(); index < codes.size(); ++index) {
                if (const ContentId content = contentAt(index); m_newSet.contains(content)) {
                    join->addNew(codes[index], content);
                }
            }
        });
        if (!join->hasNew()) {
            return {};
        }
        forEachPart([&, part = 0](std::span<const std::uint64_t> codes, auto contentAt) mutable {
            join->addOld(codes.first(oldCounts[part++]), [&](std::size_t index) {
                return m_known.contains(contentAt(index)) ? contentAt(index) : ContentId();
            });
        });
        return join->takeHits(farthest);
    }

    void count(std::span<const std::vector<CodeHit>> lists, std::size_t firstList, int times)
    {
        constexpr std::size_t lookahead = 8; // The tallies are far too many for the cache.
        const auto tallyOf = [this](const CodeHit& hit) { return &m_tallies[m_places[offsetOf(hit.content)]]; };
        const auto shares = static_cast<std::uint32_t>(coreCount());
        parallelFor(shares, [&](std::size_t share) {
            const auto isOwn = [&](const CodeHit& hit) { return qToUnderlying(hit.content) % shares == share; };
            std::vector<CodeHit> own;
            for (std::size_t list = 0; list < lists.size(); ++list) {
                own.clear();
                std::ranges::copy_if(lists[list], std::back_inserter(own), isOwn);
                for (std::size_t i = 0; i < own.size(); ++i) {
                    tallyOf(own[std::min(i + lookahead, own.size() - 1)])->prefetch();
                    tallyOf(own[i])->add(own[i], static_cast<std::uint16_t>(firstList + list), times);
                }
            }
        });
    }

    const Snapshot& m_snapshot;
    const ContentSet& m_known;
    ContentId m_first;
    ContentSet m_newSet;
    std::vector<ContentId> m_new;        ///< The same, by rising id.
    std::vector<HitTally> m_tallies;     ///< For each of those.
    std::vector<std::uint32_t> m_places; ///< In both, for each id from the first to the last.
    Pool<CodeJoin> m_joins;
};

} // namespace

std::vector<Candidates> findCandidates(const Snapshot& snapshot, const ContentSet& known, ContentId first,
                                       ContentId last, const Job& job)
{
    CandidateSearch search(snapshot, known, first, last);
    search.joinWords(job);
    search.joinLayouts();
    return search.candidates();
}

} // namespace tinct
