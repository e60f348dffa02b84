#pragma once

#include "core/library/Library.h"
#include "core/library/indexing/FolderWatcher.h"
#include "core/library/indexing/Indexing.h"

#include <deque>
#include <thread>

namespace tinct {

struct WatchOptions {
    std::size_t mostWatches = std::numeric_limits<std::size_t>::max();
    /// How often, at most, the folders that cannot be watched are scanned. Scans never take over 2% of the time.
    std::chrono::milliseconds pollInterval = std::chrono::seconds(5);
};

/// Keeps a library up to date from a thread of its own while a window is open: scans at the start, then follows changes
/// as they happen. No call waits for anything, so the GUI thread makes them, and reads state() on a timer.
class BackgroundIndexer {
public:
    enum class Phase {
        Idle,
        Working, ///< Also for routine scans that find nothing in a moment, which are not worth showing.
        Paused,
        Stopped, ///< By cancel() or an error, until the user asks for something.
    };

    struct State {
        Phase phase = Phase::Working;
        Progress progress;
        std::int64_t revision = 0; ///< Library::revision(), so it also changes when the command line writes.
    };

    explicit BackgroundIndexer(Library& library, const WatchOptions& options = {});
    ~BackgroundIndexer();

    void addFolder(const Path& folder);
    void rescan();

    /// Interrupts indexing for work that would have to wait for it, such as Library::forget() or usePalette(), and then
    /// scans again. The work runs on the indexer's thread, in the order given.
    void perform(std::function<void(const Job&)> work);

    void setPaused(bool paused);
    void cancel();

    [[nodiscard]] State state() const;

    /// The messages of what has failed since the last call.
    [[nodiscard]] QStringList takeErrors();

private:
    using Clock = std::chrono::steady_clock;
    using Work = std::function<void(const Job&)>;

    void run(const std::stop_token& stop);
    void execute(const Work& work, std::unique_lock<std::mutex>& lock);
    bool noticeChanges();
    void scan(bool isFull, const Job& job);
    void followFolders();
    std::int64_t refreshRevision();

    Library& m_library;
    WatchOptions m_options;
    PauseSwitch m_pause;

    // Used by the indexer's thread alone.
    FolderWatcher m_watcher;
    std::set<Path> m_folders;
    std::int64_t m_foldersRevision = 0;
    std::set<Path> m_changed; ///< The folders to scan next.
    std::set<Path> m_polled;  ///< The folders whose changes may go unnoticed.
    Clock::time_point m_firstChange;
    Clock::time_point m_nextPoll;
    Clock::duration m_pollInterval;

    mutable std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<Work> m_requests;
    bool m_wantsFullScan = true;
    bool m_isScanning = false;
    std::stop_source m_current;
    State m_state;
    Clock::time_point m_lastRefresh;
    QStringList m_errors;

    std::jthread m_thread;
};

} // namespace tinct
