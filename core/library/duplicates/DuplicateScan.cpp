#include "core/library/duplicates/DuplicateScan.h"

#include "core/base/Parallel.h"
#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/library/duplicates/Damage.h"
#include "core/library/duplicates/Merits.h"
#include "core/library/duplicates/PairComparison.h"
#include "core/library/segments/SearchIndex.h"
#include "core/search/DuplicateCandidates.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace tinct {
namespace {

constexpr std::size_t photosPerSave = 256; ///< About a second's work, which is what cancelling loses.

// The links that tie a photo to its group, even after a few of its members have been removed.
constexpr int enoughLinks = 10;
constexpr int enoughEdits = 4;

/// Going through a whole crowd would cost more than indexing it. So many of it that are no duplicates end the search,
/// first among the pictures of their size, and then among all. That way, screenshots of one program do not hide the
/// photo that one of them shows.
constexpr int mostMissesOfOneSize = 2;
constexpr std::size_t mostMissesInCrowd = 5;

/// A round holds 500 bytes for each of its ids, and reads the index of all earlier ones. So for many new photos, two
/// rounds take half the memory of one and little more time, where eight would take several times as long.
std::uint32_t idsPerRound(ContentId comparedTo, ContentId end)
{
    return std::clamp((qToUnderlying(end) - qToUnderlying(comparedTo)) / 2 + 1, 100'000U, 1'000'000U);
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

    /// `all` are the candidates of the contents from `first` to `last`.
    void run(std::span<const Candidates> all, ContentId first, ContentId last)
    {
        const QString activity = QObject::tr("Comparing likely duplicates");
        std::atomic<std::size_t> done = 0;
        std::span<const Candidates> rest = all;
        do {
            const auto batch = rest.first(std::min(rest.size(), photosPerSave));
            rest = rest.subspan(batch.size());
            m_job.report(activity, done, all.size());
            parallelFor(batch.size(), [&](std::size_t i) {
                link(batch[i], first);
                m_job.report(activity, ++done, all.size());
            });
            const ContentId comparedTo = rest.empty() ? last : batch.back().content;
            std::ranges::sort(m_links, {}, &PhotoLink::kind); // Of two links between one pair, the first is kept.
            catalog::saveLinks(*m_library.storage().write(), std::exchange(m_links, {}), comparedTo);
            m_outcomes.erase(m_outcomes.begin(), m_outcomes.upper_bound({comparedTo, comparedTo, Scrutiny::InCrowd}));
        } while (!rest.empty());
    }

    [[nodiscard]] std::int64_t comparisons() const { return m_comparisons; }

private:
    struct Outcome {
        std::mutex mutex;
        bool isKnown = false;
        std::optional<LinkKind> kind;
    };

    /// The photos of earlier scans do not look at the new ones, so links among the new ones cannot stand in for theirs.
    void link(const Candidates& candidates, ContentId firstNew)
    {
        link(candidates, [=](ContentId id) { return id < firstNew; });
        link(candidates, [=](ContentId id) { return id >= firstNew; });
    }

    void link(const Candidates& candidates, std::predicate<ContentId> auto isWanted)
    {
        int links = 0;
        int edits = 0;
        std::vector<QSize> misses;
        for (std::size_t rank = 0; rank < candidates.others.size(); ++rank) {
            const ContentId other = candidates.others[rank];
            if (!isWanted(other)) {
                continue;
            }
            const Scrutiny scrutiny = rank < candidates.standingOut ? Scrutiny::Full : Scrutiny::InCrowd;
            const QSize size =
                scrutiny == Scrutiny::InCrowd ? catalog::sizeOf(*m_library.storage().read(), other) : QSize();
            if (std::ranges::count(misses, size) == mostMissesOfOneSize) {
                continue;
            }
            const std::optional<LinkKind> kind = compare(candidates.content, other, scrutiny);
            const bool isDuplicate = kind && *kind <= lastDuplicateKind;
            links += kind ? 1 : 0;
            edits += isDuplicate && *kind >= LinkKind::SameFrame ? 1 : 0;
            if (scrutiny == Scrutiny::InCrowd && !isDuplicate) {
                misses.push_back(size);
            }
            if (links == enoughLinks || edits == enoughEdits || misses.size() == mostMissesInCrowd) {
                return;
            }
        }
    }

    /// Most pairs come up from both sides, and are compared once.
    std::optional<LinkKind> compare(ContentId first, ContentId second, Scrutiny scrutiny)
    {
        std::unique_lock lock(m_mutex);
        Outcome& outcome = m_outcomes[{std::max(first, second), std::min(first, second), scrutiny}];
        lock.unlock();
        const std::scoped_lock turn(outcome.mutex);
        if (!outcome.isKnown) {
            const std::optional<PhotoLink> link = compareContents(m_library, first, second, scrutiny, {m_job.stop});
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
    std::map<std::tuple<ContentId, ContentId, Scrutiny>, Outcome> m_outcomes; ///< By the later and the earlier content.
    std::vector<PhotoLink> m_links;                                           ///< Not yet saved.
};

DuplicateScanReport linkNewContents(Library& library, const Snapshot& snapshot, int damagedBefore, const Job& job)
{
    DuplicateScanReport report;
    const ContentId end = lastContentIn(snapshot);
    const ContentId comparedTo = catalog::resumeLinking(*library.storage().read(), linkRecipe);
    if (comparedTo >= end) {
        return report;
    }
    const ContentSet known = catalog::storedContents(*library.storage().read());
    std::vector<ContentId> contents = known.toVector();
    std::erase_if(contents, [&](ContentId content) { return content <= comparedTo || content > end; });
    const std::uint32_t roundSize = idsPerRound(comparedTo, end);
    Linker linker(library, job);
    for (auto next = contents.begin(); next != contents.end();) {
        const ContentId first = *next;
        next = std::ranges::lower_bound(contents, static_cast<ContentId>(qToUnderlying(first) + roundSize));
        const ContentId last = *std::prev(next);
        const std::vector<Candidates> candidates = findCandidates(snapshot, known, first, last, job);
        if (library.searchIndex().countDamagedSnapshots(job) != damagedBefore) { // Some may have been missed, for good.
            throw Error(
                QObject::tr("The search index was damaged while it was being read. Look for duplicates again."));
        }
        linker.run(candidates, first, last);
    }
    report.photos = std::ssize(contents);
    report.comparisons = linker.comparisons();
    return report;
}

} // namespace

DuplicateScanReport scanForDuplicates(Library& library, const Job& job)
{
    const int damagedBefore = library.searchIndex().countDamagedSnapshots(job);
    const std::shared_ptr<const Snapshot> snapshot = library.snapshot(job);
    DuplicateScanReport report = linkNewContents(library, *snapshot, damagedBefore, job);
    report.findings = linkDamagedContents(library, lastContentIn(*snapshot), job) + measureOriginality(library, job);
    return report;
}

DuplicateScanReport scanForSimilarShots(Library& library, const Job& job)
{
    DuplicateScanReport report = scanForDuplicates(library, job);
    report.findings += measureSharpness(library, job);
    return report;
}

bool canFindEdits(Library& library)
{
    return !catalog::lacksFeatures(*library.storage().read());
}

} // namespace tinct
