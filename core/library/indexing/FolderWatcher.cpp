#include "core/library/indexing/FolderWatcher.h"

#include "core/library/indexing/DirectoryListing.h"

#include <sys/inotify.h>
#include <unistd.h>

#include <array>

namespace tinct {

FolderWatcher::FolderWatcher(std::size_t mostWatches)
    : m_events(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
    , m_mostWatches(mostWatches)
{
}

bool FolderWatcher::watch(const Path& directory)
{
    constexpr std::uint32_t events =
        IN_CREATE | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE | IN_DELETE | IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR;
    const int watch =
        m_directories.size() < m_mostWatches ? ::inotify_add_watch(m_events.get(), directory.c_str(), events) : -1;
    if (watch >= 0) {
        m_directories[watch] = directory;
    }
    return watch >= 0;
}

std::set<Path> FolderWatcher::takeChanged()
{
    std::set<Path> changed;
    alignas(inotify_event) std::array<char, 16384> buffer{};
    for (ssize_t size = 0; (size = ::read(m_events.get(), buffer.data(), buffer.size())) > 0;) {
        for (const char* next = buffer.data(); next < buffer.data() + size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(next);
            next += sizeof(inotify_event) + event->len;
            const auto directory = m_directories.find(event->wd);
            if ((event->mask & IN_Q_OVERFLOW) != 0) {
                for (const auto& [watch, path] : m_directories) {
                    changed.insert(path);
                }
            } else if (directory != m_directories.end() && (event->len == 0 || !isIgnoredName(event->name))) {
                changed.insert(directory->second);
                if ((event->mask & IN_IGNORED) != 0) {
                    m_directories.erase(directory);
                }
            }
        }
    }
    return changed;
}

void FolderWatcher::unwatch(const Path& folder)
{
    std::erase_if(m_directories, [&](const auto& entry) {
        const bool isGone = isWithin(entry.second, folder);
        if (isGone) {
            ::inotify_rm_watch(m_events.get(), entry.first);
        }
        return isGone;
    });
}

} // namespace tinct
