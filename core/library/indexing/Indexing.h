#pragma once

#include "core/base/Path.h"
#include "core/library/workers/IndexDepth.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <vector>

namespace tinct {

/// Lets one thread hold up others between two files.
class PauseSwitch {
public:
    void setPaused(bool paused)
    {
        const std::scoped_lock lock(m_mutex);
        m_paused = paused;
        m_changed.notify_all();
    }

    [[nodiscard]] bool isPaused() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_paused;
    }

    void waitWhilePaused(const std::stop_token& stop) const
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, stop, [this] { return !m_paused; });
    }

private:
    mutable std::mutex m_mutex;
    mutable std::condition_variable_any m_changed;
    bool m_paused = false;
};

struct IndexOptions {
    IndexDepth depth = IndexDepth::Full;
    int threads = 0; ///< 0 for one on each core.
    const PauseSwitch* pause = nullptr;
    std::function<void(const Path&)> beforeListing; ///< See ScanOptions.
};

/// What an indexing run found, in files. Files that are not pictures are not counted.
struct IndexReport {
    std::int64_t added = 0;
    std::int64_t changed = 0;
    std::int64_t moved = 0;
    std::int64_t removed = 0;
    std::int64_t unchanged = 0;
    std::int64_t skipped = 0;      ///< In this run, or earlier and unchanged since.
    std::int64_t decoded = 0;      ///< Of all the above.
    std::vector<Path> unwatchable; ///< Where to look again unprompted: partly offline, remote, or due a retry.
};

} // namespace tinct
