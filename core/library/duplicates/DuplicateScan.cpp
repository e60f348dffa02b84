#include "core/library/duplicates/DuplicateScan.h"

#include "core/base/Parallel.h"
#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/library/duplicates/PairComparison.h"
#include "core/search/DuplicateCandidates.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace tinct {
namespace {

constexpr std::uint32_t contentsPerRound = 1U << 18U; ///< About 150 MB while candidates are found.
constexpr std::size_t photosPerSave = 256;            ///< About a second's work, which is what cancelling loses.

// The links that tie a photo to its group, even after a few of its members have been removed.
constexpr int enoughLinks = 10;
constexpr int enoughEdits = 4;

ContentId operator+(ContentId content, std::int64_t step)
{
    return static_cast<ContentId>(qToUnderlying(content) + step);
}

ContentId lastContentIn(const Snapshot& snapshot)
{
    ContentId last{};
    for (const ColorSegment& segment : snapshot.colors) {
        last = segment.contents().empty() ? last : segment.contents().back();
    }
    return last;
}

/// Goes down each photo's candidates until it has enough links. A photo's links depend on its own candidates alone, so
/// neither the order of the photos nor the number of threads shows in the result.
class Linker {
public:
    Linker(Library& library, const Job& job)
        : m_library(library)
        , m_job(job)
    {
    }

    /// `all` are the candidates of the contents up to `last`.
    void run(std::span<const Candidates> all, ContentId last)
    {
        const QString activity = QObject::tr("Comparing likely duplicates");
        std::atomic<std::size_t> done = 0;
        std::span<const Candidates> rest = all;
        do {
            const auto batch = rest.first(std::min(rest.size(), photosPerSave));
            rest = rest.subspan(batch.size());
            parallelFor(batch.size(), [&](std::size_t i) {
                m_job.report(activity, done++, all.size());
                link(batch[i]);
            });
            const ContentId comparedTo = rest.empty() ? last : batch.back().content;
            catalog::saveLinks(*m_library.storage().write(), std::exchange(m_links, {}), comparedTo);
            m_outcomes.erase(m_outcomes.begin(), m_outcomes.lower_bound({comparedTo + 1, {}}));
        } while (!rest.empty());
    }

    [[nodiscard]] std::int64_t comparisons() const { return m_comparisons; }

private:
    struct Outcome {
        std::mutex mutex;
        bool isKnown = false;
        std::optional<LinkKind> kind;
    };

    void link(const Candidates& candidates)
    {
        int links = 0;
        int edits = 0;
        for (const ContentId other : candidates.others) {
            if (const std::optional<LinkKind> kind = compare(candidates.content, other)) {
                edits += *kind >= LinkKind::SameFrame && *kind <= LinkKind::Inset ? 1 : 0;
                if (++links == enoughLinks || edits == enoughEdits) {
                    return;
                }
            }
        }
    }

    /// Most pairs come up from both sides, and are compared once.
    std::optional<LinkKind> compare(ContentId first, ContentId second)
    {
        std::unique_lock lock(m_mutex);
        Outcome& outcome = m_outcomes[{std::max(first, second), std::min(first, second)}];
        lock.unlock();
        const std::scoped_lock turn(outcome.mutex);
        if (!outcome.isKnown) {
            const std::optional<PhotoLink> link = compareContents(m_library, first, second, {m_job.stop});
            outcome.isKnown = true;
            ++m_comparisons;
            if (link) {
                outcome.kind = link->kind;
                lock.lock();
                m_links.push_back(*link);
            }
        }
        return outcome.kind;
    }

    Library& m_library;
    const Job& m_job;
    std::atomic<std::int64_t> m_comparisons = 0;
    std::mutex m_mutex;
    std::map<std::pair<ContentId, ContentId>, Outcome> m_outcomes; ///< By the later and the earlier content.
    std::vector<PhotoLink> m_links;                                ///< Not yet saved.
};

} // namespace

DuplicateScanReport scanForDuplicates(Library& library, const Job& job)
{
    DuplicateScanReport report;
    const std::shared_ptr<const Snapshot> snapshot = library.snapshot(job);
    const ContentId end = lastContentIn(*snapshot);
    ContentId comparedTo = catalog::resumeLinking(*library.storage().read(), linkRecipe);
    if (comparedTo >= end) {
        return report;
    }
    const ContentSet known = catalog::storedContents(*library.storage().read());
    const std::vector<ContentId> contents = known.toVector();
    Linker linker(library, job);
    while (comparedTo < end) {
        const ContentId last = std::min(end, comparedTo + contentsPerRound);
        linker.run(findCandidates(*snapshot, known, comparedTo + 1, last, job), last);
        report.photos += std::ranges::upper_bound(contents, last) - std::ranges::upper_bound(contents, comparedTo);
        comparedTo = last;
    }
    report.comparisons = linker.comparisons();
    return report;
}

bool canFindEdits(Library& library)
{
    return !catalog::lacksFeatures(*library.storage().read());
}

} // namespace tinct
