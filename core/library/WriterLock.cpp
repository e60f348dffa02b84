#include "core/library/WriterLock.h"

#include <QCoreApplication>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <thread>

namespace tinct {
namespace {

using Holder = std::array<char, 64>; ///< Text, padded with zeros.

FileDescriptor openLockFile(const Path& libraryFolder)
{
    try {
        return {libraryFolder / "writer.lock", O_RDWR | O_CREAT};
    } catch (const FileError& error) {
        throw Error(
            QObject::tr("The library in %1 is read-only or its disk is full, so it can be searched but not changed. %2")
                .arg(toText(libraryFolder), error.cause()));
    }
}

} // namespace

WriterLock::WriterLock(const Path& libraryFolder)
    : m_file(openLockFile(libraryFolder))
{
}

WriterLock::WriterLock(const Path& libraryFolder, const Job& job)
    : WriterLock(libraryFolder)
{
    while (!take()) {
        wait(job);
    }
}

std::optional<WriterLock> WriterLock::takeUnless(const Path& libraryFolder, const std::function<bool()>& canDoWithout,
                                                 const Job& job)
{
    WriterLock lock(libraryFolder);
    while (!lock.take()) {
        if (canDoWithout()) {
            return std::nullopt;
        }
        lock.wait(job);
    }
    return lock;
}

void WriterLock::wait(const Job& job) const
{
    if (Holder holder{}; ::pread(m_file.get(), holder.data(), holder.size() - 1, 0) > 0) {
        job.report(QObject::tr("Waiting for %1, which is changing this library").arg(QString::fromUtf8(holder.data())),
                   0, 0);
    }
    job.throwIfCancelled();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

bool WriterLock::take()
{
    if (::flock(m_file.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            throw Error(QObject::tr("Cannot lock the library: %1. Keep it on a local disk.").arg(qt_error_string()));
        }
        return false;
    }
    const QString name = QObject::tr("%1 (process %2)").arg(QCoreApplication::applicationName()).arg(::getpid());
    Holder holder{};
    qstrncpy(holder.data(), name.toUtf8().constData(), holder.size());
    [[maybe_unused]] const auto written = ::pwrite(m_file.get(), holder.data(), holder.size(), 0); // Only a courtesy.
    return true;
}

} // namespace tinct
