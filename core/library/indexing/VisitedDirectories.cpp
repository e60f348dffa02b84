#include "core/library/indexing/VisitedDirectories.h"

#include <algorithm>

namespace tinct {
namespace {

/// Of the directory's numbers and all its entries, in whatever order they are listed.
ContentHash fingerprintOf(const DirectoryListing& listing)
{
    std::uint64_t names = 0;
    for (const std::string& name : listing.subdirectories) {
        names ^= hashOf(bytesOf(name)).low;
    }
    return hashOf(
        bytesOf(std::array{listing.device, listing.inode, static_cast<std::uint64_t>(listing.digest()), names}));
}

} // namespace

VisitedDirectories::Visit VisitedDirectories::enter(const DiskLocation& location, const DirectoryListing& listing)
{
    const std::string place = location.device + location.path.native();
    if (!m_locations.insert(place).second) {
        return Visit::Repeated;
    }
    const ContentHash fingerprint = fingerprintOf(listing);
    const auto [first, last] = m_locationsByListing.equal_range(fingerprint);
    // Where a server follows links for us, a loop of them looks like directories nested without end.
    if (std::any_of(first, last, [&](const auto& seen) { return isWithin(place, seen.second); })) {
        return Visit::Repeated;
    }
    const bool hasSameFiles = first != last && !listing.isNfs; // An NFS server never follows a link.
    m_locationsByListing.emplace(fingerprint, place);
    return hasSameFiles ? Visit::SameFiles : Visit::First;
}

} // namespace tinct
