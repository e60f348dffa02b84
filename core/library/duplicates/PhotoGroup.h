#pragma once

#include "core/catalog/Photo.h"
#include "core/search/Relation.h"

#include <functional>

namespace tinct {

struct GroupMember {
    Photo photo;
    std::size_t family = 0;  ///< Shared by the copies and edits of one exposure.
    std::size_t version = 0; ///< Shared by copies.
    bool isWhole = true;     ///< Neither a crop nor a framing of another member.
    bool isColored = true;
    std::size_t file = 0;      ///< Shared by the names of one file: its hard and symbolic links.
    std::size_t names = 1;     ///< The file's hard links, in the library or not.
    std::int64_t modified = 0; ///< In microseconds since 1970. While the disk is away, Photo::taken stands in.
    bool isSymbolicLink = false;
    bool isWantedTwice = false; ///< The user has said that identical files of it are not duplicates.
    bool isLinkedTo = false;    ///< Another member is the same file.
};

/// Photos to review together.
struct PhotoGroup {
    enum class Kind : std::uint8_t { Duplicates, SimilarShots, RawPair };

    Kind kind = Kind::Duplicates;
    std::vector<GroupMember> members; ///< At least two. The one that is suggested for keeping comes first.
    QString reason;                   ///< Why that one, such as "Most pixels".

    /// What a member is to the keeper. For the keeper itself, the closest that any other is to it.
    [[nodiscard]] Relation relationOf(std::size_t member, std::size_t keeper = 0) const;

    /// The same for people, which also names links, RAW files and copies that may hold frames, pages or a video.
    [[nodiscard]] QString describe(std::size_t member, std::size_t keeper = 0) const;

    /// Whether removing a member loses nothing: it is a file of its own, with the same bytes as the keeper.
    [[nodiscard]] bool isRedundant(std::size_t member, std::size_t keeper = 0) const;

    /// The space that removing some members frees. A file counts only if all of its hard links go.
    [[nodiscard]] std::int64_t bytesFreedBy(const std::function<bool(std::size_t)>& isRemoved) const;

    /// The space that removing all but the keeper frees.
    [[nodiscard]] std::int64_t reclaimableBytes(std::size_t keeper = 0) const;
};

} // namespace tinct
