#include "core/base/MountTable.h"

#include <QByteArrayList>

#include <fstream>
#include <iterator>

namespace tinct {
namespace {

/// The kernel writes a space, a tab, a line feed and a backslash in octal.
Path unescaped(QByteArray field)
{
    return field.replace("\\040", " ")
        .replace("\\011", "\t")
        .replace("\\012", "\n")
        .replace("\\134", "\\")
        .toStdString();
}

} // namespace

MountTable MountTable::current()
{
    std::ifstream file("/proc/self/mountinfo");
    return MountTable(std::string(std::istreambuf_iterator<char>(file), {}));
}

MountTable::MountTable(std::string_view mountInfo)
{
    for (const QByteArray& line : QByteArray(mountInfo.data(), std::ssize(mountInfo)).split('\n')) {
        if (const QByteArrayList fields = line.split(' '); fields.size() > 4) {
            m_mounts.push_back({unescaped(fields[4]), {fields[2].toStdString(), unescaped(fields[3])}});
        }
    }
}

DiskLocation MountTable::locate(const Path& path) const
{
    // The deepest mount counts. Of two at one place, the later hides the earlier.
    const Mount* deepest = nullptr;
    for (const Mount& mount : m_mounts) {
        if (isWithin(path, mount.mountPoint)
            && (deepest == nullptr || isWithin(mount.mountPoint, deepest->mountPoint))) {
            deepest = &mount;
        }
    }
    if (deepest == nullptr) {
        return {{}, path};
    }
    const auto& [device, top] = deepest->source;
    return {device, path == deepest->mountPoint ? top : top / path.lexically_relative(deepest->mountPoint)};
}

} // namespace tinct
