#include "core/base/FileDescriptor.h"

#include <fcntl.h>
#include <unistd.h>

namespace tinct {

FileError::FileError(const Path& path, int errorNumber)
    : Error(QStringLiteral("%1: %2.").arg(toText(path), qt_error_string(errorNumber)))
    , m_errorNumber(errorNumber)
{
}

QString FileError::cause() const
{
    return qt_error_string(m_errorNumber) + '.';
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
