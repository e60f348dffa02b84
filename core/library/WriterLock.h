#pragma once

#include "core/base/FileDescriptor.h"
#include "core/base/Job.h"

#include <optional>

namespace tinct {

/// The right to change a library's folders, files and segments, which one holder has at a time. The system releases it
/// if the process dies.
class WriterLock {
public:
    /// Waits for its turn, telling `job` who holds the lock. Throws Error if the library is read-only.
    WriterLock(const Path& libraryFolder, const Job& job);

    /// Nothing if it is held, or the library is read-only.
    [[nodiscard]] static std::optional<WriterLock> tryToTake(const Path& libraryFolder);

private:
    explicit WriterLock(const Path& libraryFolder);
    bool take();

    FileDescriptor m_file;
};

} // namespace tinct
