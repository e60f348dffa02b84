#include "core/library/safekeeping/Housekeeping.h"

#include "core/catalog/LibraryFiles.h"
#include "core/library/safekeeping/AutomaticBackups.h"
#include "core/library/safekeeping/BackupFolder.h"

#include <condition_variable>

namespace tinct {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto tick = 250ms;
constexpr auto idleTime = 1s;         ///< A library is idle once nobody has written to it for this long.
constexpr auto backupInterval = 1min; ///< Between automatic backups while the user keeps entering things.

/// When the catalog's log was last written to, by any process.
std::filesystem::file_time_type lastWrite(const Path& library)
{
    std::error_code absent;
    return last_write_time(catalog::filesOfDatabase(library / catalog::catalogName)[1], absent);
}

void backUpChanges(Storage& storage)
{
    if (storage.isReplaced()) {
        return;
    }
    try {
        // A library that was just upgraded has no backup yet, though nothing has been entered.
        if (storage.takeUserChanges()
            || (storage.hasWritten() && backupFolder::automaticBackups(storage.folder()).empty())) {
            backUpEntries(storage);
        }
    } catch (const Error& error) {
        throw Error(QObject::tr("The automatic backup failed. %1").arg(messageOf(error)));
    }
}

} // namespace

void finishUsing(Library& library)
{
    if (library.storage().hasWritten()) {
        catalog::checkpointLibrary(library.folder());
        backUpChanges(library.storage());
    }
}

Housekeeper::Housekeeper(Library& library)
    : m_library(library)
    , m_thread([this](const std::stop_token& stop) { run(stop); })
{
}

QString Housekeeper::takeError()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_error, {});
}

void Housekeeper::run(const std::stop_token& stop)
{
    Storage& storage = m_library.storage();
    auto written = lastWrite(storage.folder());
    Clock::time_point idleFrom = Clock::now() + idleTime;
    Clock::time_point nextBackup = Clock::now();

    std::mutex unshared;
    std::unique_lock lock(unshared);
    while (!std::condition_variable_any().wait_for(lock, stop, tick, [&] { return stop.stop_requested(); })) {
        m_isLibraryReplaced = storage.isReplaced();
        if (const auto now = lastWrite(storage.folder()); std::exchange(written, now) != now) {
            idleFrom = Clock::now() + idleTime;
        } else if (Clock::now() >= idleFrom) {
            catalog::checkpointLibrary(storage.folder());
        }
        if (Clock::now() >= nextBackup && storage.hasUserChanges()) {
            attempt([&] { backUpChanges(storage); });
            nextBackup = Clock::now() + backupInterval;
        }
    }
    attempt([this] { finishUsing(m_library); });
}

void Housekeeper::attempt(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::exception& error) {
        const std::scoped_lock lock(m_mutex);
        m_error = messageOf(error);
    }
}

} // namespace tinct
