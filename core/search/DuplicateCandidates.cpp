#include "core/search/DuplicateCandidates.h"

#include "core/base/Parallel.h"
#include "core/base/Pool.h"
#include "core/search/HitTallies.h"

#include <QObject>
#include <QVarLengthArray>

#include <algorithm>
#include <ranges>

namespace tinct {
namespace {

constexpr CodeJoin::Reach shapeReach{.farthest = 12, .longestWalk = 48};

/// Layouts are all in one list, where 30 to 100 of a million photos share a key by chance.
constexpr CodeJoin::Reach layoutReach{.farthest = 10, .longestWalk = 256};

constexpr std::size_t wordLists = wordCount / 2; ///< A word and its mirror image are one list.

/// Lists are joined in batches, whose hits wait in memory. This is a batch's lists times the new contents. It makes
/// about 125,000 codes, which have up to 24 MB of hits if all pictures are alike.
constexpr std::size_t batchVolume = 125 * wordLists;
constexpr std::size_t smallestBatch = 32; ///< Enough lists to keep all cores busy.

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
        , m_tallies(first, last)
    {
    }

    void joinWords(const Job& job)
    {
        const QString activity = QObject::tr("Looking for duplicates");
        const std::size_t contents = qToUnderlying(m_last) - qToUnderlying(m_first) + 1;
        const std::size_t batch = std::max(smallestBatch, batchVolume / contents);
        for (std::size_t first = 0; first < wordLists; first += batch) {
            std::vector<std::vector<CodeHit>> hits(std::min(batch, wordLists - first));
            parallelFor(hits.size(), [&](std::size_t i) {
                job.throwIfCancelled();
                hits[i] = hitsInList(first + i);
            });
            m_tallies.add(hits, first, 1);
            job.report(activity, contents * (first + hits.size()) / wordLists, contents);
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
        m_tallies.add(std::array{hitsAmong(forEachPart, layoutReach)}, wordLists, HitTallies::fewestHits);
    }

    [[nodiscard]] std::vector<Candidates> candidates() { return m_tallies.candidates(); }

private:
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
        return hitsAmong(forEachPart, shapeReach);
    }

    /// Joins a list that lies in several segments. `forEachPart(use)` calls `use(codes, contentAt)` for each part, in
    /// which the contents rise. So the new ones are at its end, and of the old ones only the codes need be read.
    template <typename ForEachPart>
    std::vector<CodeHit> hitsAmong(ForEachPart forEachPart, CodeJoin::Reach reach)
    {
        const auto join = m_joins.borrow(std::make_unique<CodeJoin>);
        QVarLengthArray<std::size_t> oldCounts;
        forEachPart([&](std::span<const std::uint64_t> codes, auto contentAt) {
            const auto indexes = std::views::iota(0U, static_cast<std::uint32_t>(codes.size()));
            const auto isOld = [&](std::size_t index) { return contentAt(index) < m_first; };
            oldCounts.append(std::ranges::partition_point(indexes, isOld) - indexes.begin());
            for (std::size_t index = oldCounts.back(); index < codes.size(); ++index) {
                const ContentId content = contentAt(index); // A damaged segment may have any, in any order.
                if (content >= m_first && content <= m_last && m_known.contains(content)) {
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
        return join->takeHits(reach);
    }

    const Snapshot& m_snapshot;
    const ContentSet& m_known;
    ContentId m_first;
    ContentId m_last;
    HitTallies m_tallies;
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
