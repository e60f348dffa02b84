#include "core/library/indexing/BackgroundIndexer.h"

#include "core/base/Error.h"

#include <algorithm>

namespace tinct {
namespace {

using namespace std::chrono_literals;

constexpr auto tick = 250ms;      ///< Changes are acted on after this long without another...
constexpr auto longestDelay = 3s; ///< ...or after this long, if they keep coming.

} // namespace

BackgroundIndexer::BackgroundIndexer(Library& library, const WatchOptions& options)
    : m_library(library)
    , m_options(options)
    , m_watcher(options.mostWatches)
    , m_pollInterval(options.pollInterval)
    , m_thread([this](const std::stop_token& stop) { run(stop); })
{
}

BackgroundIndexer::~BackgroundIndexer()
{
    const std::scoped_lock lock(m_mutex);
    m_thread.request_stop();
    m_current.request_stop();
}

void BackgroundIndexer::addFolder(const Path& folder)
{
    perform([this, folder](const Job& job) { m_library.addFolder(folder, job); });
}

void BackgroundIndexer::rescan()
{
    m_pause.setPaused(false);
    const std::scoped_lock lock(m_mutex);
    m_wantsFullScan = true;
    m_state.phase = Phase::Working;
    m_wake.notify_all();
}

void BackgroundIndexer::perform(std::function<void(const Job&)> work)
{
    const std::scoped_lock lock(m_mutex);
    if (m_state.phase == Phase::Stopped) {
        m_pause.setPaused(false);
    }
    m_requests.push_back(std::move(work));
    m_wantsFullScan = true;
    m_state.phase = Phase::Working;
    if (m_isScanning) {
        m_current.request_stop();
    }
    m_wake.notify_all();
}

void BackgroundIndexer::setPaused(bool paused)
{
    m_pause.setPaused(paused);
}

void BackgroundIndexer::cancel()
{
    const std::scoped_lock lock(m_mutex);
    m_wantsFullScan = false;
    m_state.phase = Phase::Stopped;
    m_current.request_stop();
}

BackgroundIndexer::State BackgroundIndexer::state() const
{
    const std::scoped_lock lock(m_mutex);
    State state = m_state;
    if (state.phase == Phase::Working && m_isScanning && m_pause.isPaused()) {
        state.phase = Phase::Paused;
    }
    return state;
}

QStringList BackgroundIndexer::takeErrors()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_errors, {});
}

void BackgroundIndexer::run(const std::stop_token& stop)
{
    for (std::unique_lock lock(m_mutex); !stop.stop_requested();) {
        lock.unlock();
        if (const std::int64_t revision = refreshRevision(); revision != m_foldersRevision) {
            m_foldersRevision = revision;
            followFolders();
        }
        const bool isScanDue = noticeChanges();
        lock.lock();

        Work work;
        if (!m_requests.empty()) {
            work = std::move(m_requests.front());
            m_requests.pop_front();
        } else if (m_state.phase != Phase::Stopped && (m_wantsFullScan || isScanDue)) {
            work = [this, isFull = std::exchange(m_wantsFullScan, false)](const Job& job) { scan(isFull, job); };
            m_isScanning = true;
            m_state.phase = Phase::Working;
        } else {
            m_state.phase = m_state.phase == Phase::Stopped ? Phase::Stopped : Phase::Idle;
            m_wake.wait_for(lock, stop, tick, [this] { return m_wantsFullScan || !m_requests.empty(); });
            continue;
        }
        if (!stop.stop_requested()) {
            m_current = {};
            execute(work, lock);
        }
    }
}

/// Runs `work` with the lock released.
void BackgroundIndexer::execute(const Work& work, std::unique_lock<std::mutex>& lock)
{
    const auto onProgress = [this](const Progress& progress) {
        std::unique_lock progressLock(m_mutex);
        m_state.progress = progress;
        if (Clock::now() - m_lastRefresh > tick / 2) {
            progressLock.unlock();
            refreshRevision();
        }
    };
    const Job job{m_current.get_token(), onProgress};
    QString error;
    lock.unlock();
    try {
        work(job);
    } catch (const Cancelled&) { // Whoever cancelled has said what comes next.
    } catch (const std::exception& failure) {
        error = messageOf(failure);
    }
    lock.lock();
    if (!error.isEmpty()) {
        m_errors.append(error);
        if (m_isScanning) {
            m_wantsFullScan = false;
            m_state.phase = Phase::Stopped;
        }
    }
    m_isScanning = false;
    m_state.progress = {};
}

/// Returns whether it is time to scan the folders in `m_changed`.
bool BackgroundIndexer::noticeChanges()
{
    const bool wasQuiet = m_changed.empty();
    const std::set<Path> directories = m_watcher.takeChanged();
    for (const Path& folder : m_folders) {
        const bool isPollDue = m_polled.contains(folder) && Clock::now() >= m_nextPoll;
        if (isPollDue
            || std::ranges::any_of(directories, [&](const Path& directory) { return isWithin(directory, folder); })) {
            m_changed.insert(folder);
        }
    }
    if (wasQuiet) {
        m_firstChange = Clock::now();
    }
    return !m_changed.empty() && (directories.empty() || Clock::now() - m_firstChange > longestDelay);
}

void BackgroundIndexer::scan(bool isFull, const Job& job)
{
    const Clock::time_point start = Clock::now();
    const std::set<Path> changed = std::exchange(m_changed, {});
    std::vector<Path> unwatched;
    const auto watch = [&](const Path& directory) {
        if (!m_watcher.watch(directory)) {
            unwatched.push_back(directory);
        }
    };
    const IndexReport report =
        m_library.rescan(isFull ? std::vector<Path>() : std::vector(changed.begin(), changed.end()),
                         {.pause = &m_pause, .beforeListing = watch}, job);
    unwatched.insert(unwatched.end(), report.unwatchable.begin(), report.unwatchable.end());

    std::erase_if(m_polled, [&](const Path& folder) { return isFull || changed.contains(folder); });
    followFolders();
    for (const Path& folder : m_folders) {
        if (std::ranges::any_of(unwatched, [&](const Path& directory) { return isWithin(directory, folder); })) {
            m_polled.insert(folder);
        }
    }
    if (report.decoded == 0) {
        m_pollInterval = std::max<Clock::duration>(m_options.pollInterval, 50 * (Clock::now() - start));
    }
    m_nextPoll = Clock::now() + m_pollInterval;
}

/// Keeps `m_folders` those of the library, which the command line may change too. A new one is scanned, to be watched.
void BackgroundIndexer::followFolders()
{
    std::set<Path> folders;
    try {
        for (const FolderStatus& folder : m_library.folders()) {
            folders.insert(folder.path);
        }
    } catch (const Error&) { // As in refreshRevision().
        return;
    }
    std::ranges::set_difference(folders, m_folders, std::inserter(m_changed, m_changed.end()));
    for (const Path& known : m_folders) {
        if (!folders.contains(known)) {
            m_watcher.unwatch(known);
            m_changed.insert(folders.begin(), folders.end()); // They may have shared those watches.
        }
    }
    m_folders = std::move(folders);
}

std::int64_t BackgroundIndexer::refreshRevision()
{
    try {
        const std::int64_t revision = m_library.revision();
        const std::scoped_lock lock(m_mutex);
        m_lastRefresh = Clock::now();
        return m_state.revision = revision;
    } catch (const Error&) { // The scan reports a library that cannot be opened, and once is enough.
        return 0;
    }
}

} // namespace tinct
