#pragma once

#include "core/base/FileDescriptor.h"

#include <set>
#include <unordered_map>

namespace tinct {

/// Notices changes in directories. QFileSystemWatcher cannot: it loses names that are not UTF-8, and does not tell when
/// a writer has closed a file.
class FolderWatcher {
public:
    /// With `mostWatches` it runs out sooner than the system would.
    explicit FolderWatcher(std::size_t mostWatches);

    /// Returns false if the system has no watches left.
    bool watch(const Path& directory);

    /// The watched directories in which something has happened since the last call. Does not wait.
    [[nodiscard]] std::set<Path> takeChanged();

    /// Stops watching a folder and all below it.
    void unwatch(const Path& folder);

private:
    FileDescriptor m_events;
    std::size_t m_mostWatches;
    std::unordered_map<int, Path> m_directories;
};

} // namespace tinct
