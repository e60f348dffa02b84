#pragma once

#include "core/catalog/Photo.h"
#include "core/library/cleanup/Place.h"
#include "core/search/Relation.h"

#include <functional>

namespace tinct {

/// On what grounds a file is marked for the trash.
enum class Tier : std::uint8_t {
    None,        ///< It is not marked.
    Identical,   ///< It has the same bytes as its keeper, and nothing speaks for keeping both.
    SmallerCopy, ///< It was proven to be a reduction of its keeper, and to hold nothing else.
    ByHand,      ///< The user has decided.
};

/// Why a file is not marked.
enum class Hold : std::uint8_t {
    None,
    IsKeeper,

    // Barriers, which the user cannot overrule for one file.
    Offline,
    SameFile,
    Managed,
    Protected,
    UnsafeKeeper,
    Partner,

    // Reservations, which a mark by hand overrules.
    NotIdentical,
    Link,
    Companions,
    OtherDisk,
    KeptFolder,
    BetterFolder,
    TwoAlbums,
    Unmarked,
    FilteredOut,
};

/// What applyPolicy() has decided for a member.
struct Verdict {
    std::size_t keeper = 0; ///< The member that stays in its stead: an identical one if there is any.
    Tier tier = Tier::None;
    Hold hold = Hold::None;
    bool isMarkable = false;
};

struct GroupMember {
    Photo photo;
    std::shared_ptr<const Place> place;

    // Of its picture.
    std::size_t family = 0;  ///< Shared by the copies and edits of one exposure.
    std::size_t version = 0; ///< Shared by copies.
    int originality = 0;     ///< See Inventory::originality.
    float sharpness = 0;     ///< See sharpnessOf(). Only similar shots have it measured.
    bool isWhole = true;     ///< Neither a crop nor a framing of another member.
    bool isColored = true;
    bool isCutShort = false;   ///< It is the beginning of another member, or that member with a hole in it.
    bool mayBeDamaged = false; ///< It differs from another member in a few bytes, and either may be the intact one.

    // Of its file.
    bool isSymbolicLink = false;
    bool isLinkedTo = false; ///< Another member is the same file.
    bool isPartialDownload = false;
    std::size_t file = 0;      ///< Shared by the names of one file: its hard and symbolic links.
    std::size_t names = 1;     ///< The file's hard links, in the library or not.
    std::int64_t modified = 0; ///< In microseconds since 1970. While the disk is away, Photo::taken stands in.

    // What the user has said.
    bool isWantedTwice = false; ///< Identical files of it are not duplicates.
    bool passesFilter = true;
    Choice choice;

    Verdict verdict;

    [[nodiscard]] bool isMarked() const { return verdict.tier != Tier::None; }
    [[nodiscard]] bool isDamaged() const { return isCutShort || !photo.info.warning.isEmpty(); }
    [[nodiscard]] std::int64_t pixels() const
    {
        return std::int64_t{photo.info.size.width()} * photo.info.size.height();
    }
};

/// Photos to review together.
struct PhotoGroup {
    enum class Kind : std::uint8_t { Duplicates, SimilarShots, RawPair };

    Kind kind = Kind::Duplicates;

    /// At least two. The suggested keeper comes first, and identical files come together with the best one first.
    std::vector<GroupMember> members;

    QString reason;         ///< Why the first is suggested, such as "Most pixels".
    std::size_t keeper = 0; ///< The first, unless the user has chosen another.

    /// Why the keeper is the keeper.
    [[nodiscard]] QString keeperReason() const;

    [[nodiscard]] Relation relationBetween(std::size_t first, std::size_t second) const;

    /// What a member is to the keeper. For the keeper itself, the closest that any other is to it.
    [[nodiscard]] Relation relationOf(std::size_t member) const;

    /// What a member is to its own keeper, for people. It also names links, RAW files and damage.
    [[nodiscard]] QString describe(std::size_t member) const;

    /// The space that removing some members frees. A file counts only if all of its hard links go.
    [[nodiscard]] std::int64_t bytesFreedBy(const std::function<bool(const GroupMember&)>& isRemoved) const;

    /// The space that removing all but the keeper frees.
    [[nodiscard]] std::int64_t reclaimableBytes() const;
};

} // namespace tinct
