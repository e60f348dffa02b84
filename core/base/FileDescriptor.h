#pragma once

#include "core/base/Error.h"
#include "core/base/Path.h"

#include <utility>

namespace tinct {

/// A file that could not be read or written.
class FileError : public Error {
public:
    FileError(const Path& path, int errorNumber);

    /// `cause` is one or more whole sentences.
    FileError(const Path& path, const QString& cause);

    /// The cause alone, for lists that show the path beside it.
    [[nodiscard]] QString cause() const { return m_cause; }

private:
    QString m_cause;
};

/// Owns an open POSIX file.
class FileDescriptor {
public:
    explicit FileDescriptor(int descriptor = -1)
        : m_descriptor(descriptor)
    {
    }
    /// Opens with the flags of open(2), or throws FileError. A new file gets `mode`, less the umask.
    FileDescriptor(const Path& path, int flags, unsigned mode = 0600);
    FileDescriptor(FileDescriptor&& other) noexcept
        : m_descriptor(std::exchange(other.m_descriptor, -1))
    {
    }
    FileDescriptor& operator=(FileDescriptor&& other) noexcept
    {
        std::swap(m_descriptor, other.m_descriptor);
        return *this;
    }
    ~FileDescriptor();

    [[nodiscard]] int get() const { return m_descriptor; }

private:
    int m_descriptor;
};

} // namespace tinct
