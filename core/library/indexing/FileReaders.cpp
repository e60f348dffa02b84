#include "core/library/indexing/FileReaders.h"

#include "core/base/Parallel.h"
#include "core/library/indexing/DirectoryListing.h"

#include <QScopeGuard>

namespace tinct {
namespace {

constexpr std::size_t queueBytes = 32U << 20U;
constexpr std::chrono::milliseconds batchTime(250); ///< About the most work that a crash can cost.

std::size_t weightOf(const ReadFile& file)
{
    return sizeof(file)
         + (file.extraction ? file.extraction->thumbnail.size() + file.extraction->record.colors.size()
                                  + file.extraction->record.features.size()
                            : 0);
}

catalog::FileState stateOrUnreadable(const Path& path)
{
    try {
        return fileState(path);
    } catch (const FileError& error) {
        throw UnreadableFile(error.cause(), Retry::Soon);
    }
}

bool hasVanished(const Path& path)
{
    std::error_code error;
    return std::filesystem::symlink_status(path, error).type() == std::filesystem::file_type::not_found;
}

} // namespace

FileReaders::FileReaders(Storage& storage, const Scan& scan, const IndexOptions& options, const WorkerOptions& workers,
                         std::timed_mutex& hugeDecodes)
    : m_storage(storage)
    , m_scan(scan)
    , m_options(options)
    , m_threadCount(static_cast<int>(
          std::min<std::size_t>(options.threads > 0 ? options.threads : coreCount(), scan.pending.size())))
    , m_results(queueBytes, m_threadCount)
{
    for (int i = 0; i < m_threadCount; ++i) {
        m_threads.emplace_back([&] { work(Worker(workers, Priority::Background, hugeDecodes)); });
    }
}

FileReaders::~FileReaders()
{
    m_stop.request_stop();
}

std::optional<std::vector<ReadFile>> FileReaders::takeBatch()
{
    auto batch = m_results.takeBatch(batchTime);
    if (const std::scoped_lock lock(m_mutex); m_failure) {
        std::rethrow_exception(m_failure);
    }
    return batch;
}

void FileReaders::forget(ContentHash hash)
{
    const std::scoped_lock lock(m_mutex);
    m_queued.erase(hash);
}

void FileReaders::work(Worker worker)
{
    try {
        for (std::size_t index = m_next++; index < m_scan.pending.size(); index = m_next++) {
            if (m_options.pause != nullptr) {
                m_options.pause->waitWhilePaused(m_stop.get_token());
            }
            Job{m_stop.get_token()}.throwIfCancelled();
            readAndQueue(worker, m_scan.pending[index]);
        }
    } catch (const std::exception&) {
        const std::scoped_lock lock(m_mutex);
        m_failure = m_failure ? m_failure : std::current_exception();
    }
    m_results.finishProducing();
}

void FileReaders::readAndQueue(Worker& worker, const PendingFile& pending)
{
    const std::stop_token stop = m_stop.get_token();
    const Path path = m_scan.directories[pending.directory].directory.path / pending.state.name;
    ReadFile file{&pending, pending.state};
    std::optional<ContentHash> claimed;
    bool wasExtracted = false;
    // Others with the same bytes wait until this result is queued, so that theirs come after it.
    const auto unclaim = qScopeGuard([&] {
        if (claimed) {
            release(*claimed, wasExtracted);
        }
    });

    try {
        file.state = stateOrUnreadable(path);
        const IdentifiedFile identified = worker.identify(path, stop);
        file.hash = identified.hash;
        file.isVideo = identified.isVideo;
        if (file.hash && claim(*file.hash)) {
            claimed = file.hash;
            file.extraction = worker.extract(path, m_options.depth, stop);
            if (stateOrUnreadable(path).stamp != file.state.stamp) {
                throw UnreadableFile(QObject::tr("The file changed while it was being read."), Retry::Soon);
            }
            wasExtracted = true;
        }
    } catch (const UnreadableFile& error) {
        if (hasVanished(path)) {
            return; // The next scan will see whether the file or its whole disk has gone.
        }
        file = {&pending, file.state, file.hash, {}, messageOf(error), error.retry()};
    }
    const std::size_t weight = weightOf(file);
    m_results.push(std::move(file), weight, stop);
}

/// Whether this thread is to extract the content.
bool FileReaders::claim(ContentHash hash)
{
    std::unique_lock lock(m_mutex);
    if (!m_released.wait(lock, m_stop.get_token(), [&] { return !m_claimed.contains(hash); })) {
        throw Cancelled();
    }
    if (m_queued.contains(hash)) {
        return false;
    }
    const std::optional<std::uint64_t> model = catalog::modelOf(*m_storage.read(), hash);
    return model != currentModel(IndexDepth::Full) && model != currentModel(m_options.depth)
        && m_claimed.insert(hash).second;
}

void FileReaders::release(ContentHash hash, bool wasExtracted)
{
    const std::scoped_lock lock(m_mutex);
    m_claimed.erase(hash);
    if (wasExtracted) {
        m_queued.insert(hash);
    }
    m_released.notify_all();
}

} // namespace tinct
