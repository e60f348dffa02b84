#pragma once

#include "core/base/MountTable.h"

namespace tinct {

/// Knows the trashes of Linux desktops, macOS, Windows, file servers and photo managers, also behind a bind mount.
class TrashFolders {
public:
    explicit TrashFolders(MountTable mounts = MountTable::current());

    /// Whether a resolved path is a trash or lies in one.
    [[nodiscard]] bool contain(const Path& path) const;

    /// The same for what a link leads to, even if that is gone.
    [[nodiscard]] bool containTargetOf(const Path& link) const;

private:
    MountTable m_mounts;
    std::vector<DiskLocation> m_homeTrash; ///< Its name may be any, since links may lead to it.
};

/// Whether a file or folder is a trash or lies in one, however it is reached. A link counts as what it leads to.
[[nodiscard]] bool isInAnyTrash(const Path& path);

} // namespace tinct
