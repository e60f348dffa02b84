#include "core/library/indexing/TrashFolders.h"

#include <QRegularExpression>

#include <algorithm>

namespace tinct {
namespace {

/// Where the freedesktop.org Trash specification puts it.
Path homeTrash()
{
    const Path data = qgetenv("XDG_DATA_HOME").toStdString();
    return (data.is_absolute() ? data : Path(qgetenv("HOME").toStdString()) / ".local/share") / "Trash";
}

bool hasTrashName(const Path& path)
{
    static const QRegularExpression names(
        R"(/(\.Trash(-\d+|es)?|\.local/share/Trash)"       // Linux desktops and macOS
        R"(|\$RECYCLE\.BIN|RECYCLER)"                      // Windows
        R"(|[#@.]recycle|\.@Recycle|Network Trash Folder)" // Synology, QNAP, Samba and Netatalk
        R"(|\.dtrash|\.trashed-\d+-[^/]*)(/|$))",          // digiKam and Android
        QRegularExpression::CaseInsensitiveOption);
    return names.match(QString::fromLatin1(path.c_str())).hasMatch(); // Any bytes are valid Latin-1.
}

/// The home trash of another user, of a sandboxed program, or in a backup. The name alone may be that of an album.
bool isInFolderLaidOutAsTrash(const Path& path)
{
    if (path.native().find("/Trash") == std::string::npos) {
        return false;
    }
    for (Path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
        if (std::error_code ignored; folder.filename() == "Trash" && is_directory(folder / "files", ignored)
                                     && is_directory(folder / "info", ignored)) {
            return true;
        }
    }
    return false;
}

} // namespace

TrashFolders::TrashFolders(MountTable mounts)
    : m_mounts(std::move(mounts))
    , m_homeTrash{m_mounts.locate(resolved(homeTrash())), m_mounts.locate(resolved(homeTrash() / "files"))}
{
}

bool TrashFolders::contain(const Path& path) const
{
    const DiskLocation location = m_mounts.locate(path);
    const auto holdsIt = [&](const DiskLocation& trash) {
        return trash.device == location.device && isWithin(location.path, trash.path);
    };
    return hasTrashName(path) || (location.path != path && hasTrashName(location.path))
        || std::ranges::any_of(m_homeTrash, holdsIt) || isInFolderLaidOutAsTrash(path);
}

bool TrashFolders::containTargetOf(const Path& link) const
{
    std::error_code isNoLink;
    const Path target = read_symlink(link, isNoLink);
    return contain(resolved(isNoLink ? link : link.parent_path() / target));
}

bool isInAnyTrash(const Path& path)
{
    return TrashFolders().contain(resolved(path));
}

} // namespace tinct
