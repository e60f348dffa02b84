#pragma once

#include "core/library/indexing/FileReaders.h"
#include "core/library/segments/SearchIndex.h"

namespace tinct {

/// One indexing run: brings the catalog and the search index into step with some of the library's folders. Each batch
/// is one transaction, and the next run picks up from whichever was the last.
class Indexer {
public:
    /// The arguments must outlive it.
    Indexer(Storage& storage, SearchIndex& index, const WriterLock& lock, const IndexOptions& options, const Job& job);

    [[nodiscard]] IndexReport run(std::span<const Path> folders, const WorkerOptions& workers,
                                  std::timed_mutex& hugeDecodes);

private:
    void markOutdatedFiles();
    void applyScan(Database& database);
    void save(Database& database, const std::vector<ReadFile>& batch);
    void saveFailure(Database& database, const ReadFile& file);
    void count(const PendingFile& pending, ContentHash hash);

    Storage& m_storage;
    SearchIndex& m_index;
    const WriterLock& m_lock;
    const IndexOptions& m_options;
    const Job& m_job;
    Scan m_scan;
    IndexReport m_report;
    std::multiset<ContentHash> m_gone; ///< Photos that have left their place and not yet turned up in another.
    std::optional<std::multiset<ContentHash>> m_added; ///< New photos, if any are missing that they might be.
};

/// Deletes all that is stored of contents which no file holds, and completes the search index.
void tidyUp(Storage& storage, SearchIndex& index, const WriterLock& lock, const Job& job);

} // namespace tinct
