#pragma once

#include "core/base/Path.h"

#include <string>
#include <string_view>
#include <vector>

namespace tinct {

/// Where a file really is. It is the same by whichever bind mount the file is reached.
struct DiskLocation {
    std::string device; ///< Names the file system while it is mounted.
    Path path;          ///< From the root of that file system.

    friend auto operator<=>(const DiskLocation&, const DiskLocation&) = default;
};

/// What is mounted where, at one moment.
class MountTable {
public:
    /// This process's table. It is empty if the system does not tell.
    [[nodiscard]] static MountTable current();

    /// Takes the text of /proc/self/mountinfo; see proc(5).
    explicit MountTable(std::string_view mountInfo);

    /// `path` must be resolved.
    [[nodiscard]] DiskLocation locate(const Path& path) const;

private:
    struct Mount {
        Path mountPoint;
        DiskLocation source;
    };

    std::vector<Mount> m_mounts;
};

} // namespace tinct
