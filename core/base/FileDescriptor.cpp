#include "core/base/FileDescriptor.h"

#include <fcntl.h>
#include <unistd.h>

namespace tinct {

FileError::FileError(const Path& path, int errorNumber)
    : FileError(path, qt_error_string(errorNumber) + '.')
{
}

FileError::FileError(const Path& path, const QString& cause)
    : Error(path.empty() ? QObject::tr("The path is empty. Name a file or a folder.")
                         : QStringLiteral("%1: %2").arg(toText(path), cause))
    , m_cause(cause)
{
}

FileDescriptor::FileDescriptor(const Path& path, int flags, unsigned mode)
    : m_descriptor(::open(path.c_str(), flags | O_CLOEXEC, mode))
{
    if (m_descriptor < 0) {
        throw FileError(path, errno);
    }
}

FileDescriptor::~FileDescriptor()
{
    if (m_descriptor >= 0) {
        ::close(m_descriptor);
    }
}

} // namespace tinct
