#pragma once

#include "core/base/Error.h"
#include "core/library/Library.h"
#include "core/library/cleanup/Removal.h"
#include "core/library/indexing/TrashFolders.h"

#include <set>

namespace tinct {

/// A file that was taken for a copy differs from its keeper when both are seen in detail.
class NotACopy : public Error {
public:
    NotACopy();
};

/// Checks the removals of one batch against the disk as it is now, since marks may be days old and names may have
/// changed hands. Each check throws Error with the reason to leave the file.
class LastCheck {
public:
    /// The arguments must outlive it.
    LastCheck(Library& library, std::span<const Removal> removals, const Job& job);

    /// The removals of a photo and of its partners, which go together or not at all. The given one comes first.
    [[nodiscard]] std::vector<const Removal*> withPartners(const Removal& removal);

    /// The policy must still allow the removal, and the two files must not be one. Both must hold the bytes that were
    /// indexed, and identical ones are compared byte for byte. A copy that was marked by hand is compared with its
    /// keeper in detail, and NotACopy is thrown if they differ.
    void check(const Removal& removal);

    /// Whether the keeper can still be read. Two paths can be one file in ways that nothing reveals beforehand, such as
    /// a share that is mounted twice, so this is asked again after the move.
    [[nodiscard]] static bool isKeeperThere(const Removal& removal);

private:
    void checkFiles(const Removal& removal);
    void checkPolicy(const Removal& removal);
    void checkBytes(const Removal& removal);
    [[nodiscard]] GroupMember memberOf(const Photo& photo, std::size_t file);
    [[nodiscard]] const std::vector<Path>& linksTo(ContentId content);

    Library& m_library;
    const Job& m_job;
    Places m_places;
    TrashFolders m_trashes;
    std::map<std::string_view, const Removal*> m_removals; ///< By path.
    std::set<std::string_view> m_keepers;
    std::map<ContentId, std::vector<Path>> m_links;
};

[[nodiscard]] bool isSymbolicLink(const Path& path);

} // namespace tinct
