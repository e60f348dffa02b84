#include "core/library/searching/SearchWarmer.h"

#include "core/library/segments/SearchIndex.h"

#include <unistd.h>

#include <condition_variable>

namespace tinct {
namespace {

constexpr std::chrono::milliseconds delay(500);

/// Touches each page, until the segments would crowd everything else out of memory. Returns whether they all fit.
bool load(const std::vector<SharedBytes>& segments, const Job& job)
{
    const std::size_t pageSize = ::sysconf(_SC_PAGESIZE);
    std::size_t room = ::sysconf(_SC_PHYS_PAGES) * pageSize * 2 / 3;
    for (const SharedBytes& segment : segments) {
        const std::span<const volatile std::uint8_t> bytes = segment.view();
        if (bytes.size() > room) {
            return false;
        }
        room -= bytes.size();
        for (std::size_t offset = 0; offset < bytes.size(); offset += pageSize) {
            job.throwIfCancelled();
            [[maybe_unused]] const std::uint8_t touched = bytes[offset];
        }
    }
    return true;
}

void warm(const std::stop_token& stop, Library& library)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    if (std::condition_variable_any().wait_for(lock, stop, delay, [&] { return stop.stop_requested(); })) {
        return;
    }
    try {
        library.prepareToRead();
        if (load(library.searchIndex().bytes({stop}), {stop})) {
            library.searchIndex().verify(allContents, {stop}); // This costs little, now that they are in memory.
        }
    } catch (const std::exception&) { // Cancelled, or else the first search will say what is wrong.
    }
}

} // namespace

SearchWarmer::SearchWarmer(Library& library)
    : m_thread(warm, std::ref(library))
{
}

} // namespace tinct
