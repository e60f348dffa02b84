#include "core/library/segments/GuardedMapping.h"

#include <sys/mman.h>

#include <atomic>
#include <csignal>
#include <mutex>

namespace tinct {
namespace {

/// The addresses of one mapping. A signal handler can take no lock, so these form a list that only grows, and are
/// reused instead of freed.
struct Region {
    std::atomic<const std::uint8_t*> start = nullptr; ///< Null while it is unused.
    std::atomic<std::size_t> size = 0;
    std::atomic<bool> hasFailed = false;
    Region* next = nullptr;
};

std::atomic<Region*> firstRegion = nullptr;
struct sigaction formerAction = {};

void onBusError(int signal, siginfo_t* info, void* /*context*/)
{
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    for (Region* region = firstRegion; region != nullptr; region = region->next) {
        const std::uint8_t* start = region->start;
        const std::size_t size = region->size;
        if (start == nullptr || address - reinterpret_cast<std::uintptr_t>(start) >= size || start != region->start) {
            continue;
        }
        region->hasFailed = true;
        if (::mmap(const_cast<std::uint8_t*>(start), size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0)
            != MAP_FAILED) {
            return; // The instruction runs again, and reads a zero.
        }
    }
    ::sigaction(signal, &formerAction, nullptr);
    ::raise(signal);
}

Region& claimRegion(ByteView bytes)
{
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (firstRegion == nullptr) {
        struct sigaction action = {};
        action.sa_sigaction = onBusError;
        action.sa_flags = SA_SIGINFO;
        ::sigaction(SIGBUS, &action, &formerAction);
    }
    Region* region = firstRegion;
    while (region != nullptr && region->start != nullptr) {
        region = region->next;
    }
    if (region == nullptr) {
        region = new Region{.next = firstRegion};
        firstRegion = region;
    }
    region->hasFailed = false;
    region->size = bytes.size();
    region->start = bytes.data();
    return *region;
}

} // namespace

struct GuardedMapping::Guard {
    explicit Guard(const Path& path)
        : file(mapFile(path))
        , region(file.view().empty() ? nullptr : &claimRegion(file.view()))
    {
    }
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;

    ~Guard()
    {
        if (region != nullptr) {
            region->start = nullptr;
        }
    }

    SharedBytes file;
    Region* region; ///< Null for an empty file, which has no mapping.
};

GuardedMapping::GuardedMapping(const Path& path)
    : m_guard(std::make_shared<Guard>(path))
{
}

SharedBytes GuardedMapping::bytes() const
{
    return {m_guard, m_guard->file.view()};
}

bool GuardedMapping::hasFailed() const
{
    return m_guard->region != nullptr && m_guard->region->hasFailed;
}

} // namespace tinct
