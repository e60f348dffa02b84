#pragma once

#include "core/index/Snapshot.h"
#include "core/library/segments/SegmentStore.h"

namespace tinct {

/// The search data of a library: what goes into its segments, and the snapshots that are made of them.
class SearchIndex {
public:
    explicit SearchIndex(Storage& storage);

    /// The library as it is now, for any thread. Repairs missing or damaged segments on the way, or waits for
    /// whoever is doing so if they are large. So the holder of the WriterLock must not call it.
    [[nodiscard]] std::shared_ptr<const Snapshot> snapshot(const Job& job = {});

    /// How often a snapshot was given up because one of its files was cut or overwritten. Work during which this rose
    /// may have read zeros or garbage, and must be done again.
    [[nodiscard]] int countDamagedSnapshots(const Job& job);

    /// Hashes the segments that start within `range`. The damaged ones are rebuilt by the next search or indexing run.
    void verify(ContentRange range, const Job& job);

    /// All that a snapshot() reads from, colors first.
    [[nodiscard]] std::vector<SharedBytes> bytes(const Job& job);

    /// Writes the segments that have filled up, while indexing goes on.
    void grow(const WriterLock& lock, const Job& job);

    /// Writes all that is missing and deletes all that is no longer needed.
    void complete(const WriterLock& lock, const Job& job);

    /// Writes the segments for a palette that is about to come into use.
    void prepare(const WriterLock& lock, const Palette& palette, const Job& job);

private:
    [[nodiscard]] SegmentKind colorKind(const Palette& palette);
    [[nodiscard]] std::vector<SegmentKind> kindsInUse(Database& database);
    void repair(const Job& job);
    void load(const Job& job);
    void dropIfDamaged();

    Storage& m_storage;
    SegmentStore m_segments;
    std::timed_mutex m_mutex;
    std::shared_ptr<const Snapshot> m_snapshot;
    std::vector<SharedBytes> m_snapshotBytes;
    std::int64_t m_revision = 0;
    int m_damagedSnapshots = 0;
};

} // namespace tinct
