#pragma once

#include "core/base/MountTable.h"
#include "core/library/indexing/DirectoryListing.h"

#include <map>
#include <set>

namespace tinct {

/// Lets a scan see each directory once, however many links and mounts lead to it. Device and inode numbers alone cannot
/// tell: over NFS, the subvolumes of a Btrfs disk share one device number, and each numbers its inodes from 256.
class VisitedDirectories {
public:
    enum class Visit {
        First,
        Repeated,
        /// It lists the very files of a directory that was seen under another name, so a server may have followed a
        /// link for us. It may as well be a snapshot whose subdirectories differ, so those are still to be scanned.
        SameFiles,
    };

    [[nodiscard]] Visit enter(const DiskLocation& location, const DirectoryListing& listing);

private:
    std::set<std::string> m_locations;
    std::multimap<ContentHash, std::string> m_locationsByListing;
};

} // namespace tinct
