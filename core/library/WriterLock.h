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

    /// The same, but gives up as soon as `canDoWithout` says so while another holds the lock.
    [[nodiscard]] static std::optional<WriterLock> takeUnless(const Path& libraryFolder,
                                                              const std::function<bool()>& canDoWithout,
                                                              const Job& job);

private:
    explicit WriterLock(const Path& libraryFolder);
    bool take();
    void wait(const Job& job) const;

    FileDescriptor m_file;
};

} // namespace tinct
