#pragma once

#include "core/base/BoundedQueue.h"
#include "core/catalog/Storage.h"
#include "core/library/indexing/Indexing.h"
#include "core/library/indexing/Scanner.h"
#include "core/library/workers/Worker.h"

#include <set>
#include <thread>

namespace tinct {

/// What came of reading a pending file. With neither hash nor problem, it is not a picture.
struct ReadFile {
    const PendingFile* pending = nullptr;
    catalog::FileState state;             ///< When it was read, which may be long after the scan.
    std::optional<ContentHash> hash;      ///< With a problem, only if the bytes could be read but not decoded.
    std::optional<Extraction> extraction; ///< Unless an earlier result, or the catalog, has this content.
    QString problem;
    Retry retry = Retry::Never;
    bool isVideo = false;
};

/// Reads a scan's pending files on several threads, each with a Worker. Equal bytes are decoded once.
class FileReaders {
public:
    /// Starts at once, and stops when destroyed. The arguments must outlive it.
    FileReaders(Storage& storage, const Scan& scan, const IndexOptions& options, const WorkerOptions& workers,
                std::timed_mutex& hugeDecodes);
    ~FileReaders();

    /// The results of a fraction of a second, or nothing after the last. Rethrows what stopped a thread, such as a
    /// missing worker program.
    [[nodiscard]] std::optional<std::vector<ReadFile>> takeBatch();

    /// Once a content is in the catalog, there is no need to remember that it was read.
    void forget(ContentHash hash);

private:
    void work(Worker worker);
    void readAndQueue(Worker& worker, const PendingFile& pending);
    bool claim(ContentHash hash);
    void release(ContentHash hash, bool wasExtracted);

    Storage& m_storage;
    const Scan& m_scan;
    const IndexOptions& m_options;
    int m_threadCount;
    BoundedQueue<ReadFile> m_results;
    std::atomic<std::size_t> m_next = 0;
    std::stop_source m_stop;

    std::mutex m_mutex;
    std::condition_variable_any m_released;
    std::set<ContentHash> m_claimed; ///< Being decoded now.
    std::set<ContentHash> m_queued;  ///< Decoded, and on their way to the catalog.
    std::exception_ptr m_failure;

    std::vector<std::jthread> m_threads;
};

} // namespace tinct
