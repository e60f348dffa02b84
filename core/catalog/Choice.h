#pragma once

#include "core/base/Ids.h"
#include "core/base/Path.h"

/// What the user can decide about cleaning up. The values of the enums are stored.
namespace tinct {

/// A standing order for a folder and all that is below it.
struct CleanupRule {
    enum class Kind : std::uint8_t {
        KeepFrom = 0,    ///< Its files are the keepers of their twins elsewhere, even in albums and on other disks.
        NeverRemove = 1, ///< No file in it is ever marked or moved.
    };

    Path folder;
    Kind kind = Kind::KeepFrom;

    friend bool operator==(const CleanupRule&, const CleanupRule&) = default;
};

/// The two lists of groups. A file can be in both, with another choice in each.
enum class ReviewKind : std::uint8_t { Duplicates = 0, SimilarShots = 1 };

/// The user's word about one file of a group.
struct Choice {
    enum class Kind : std::uint8_t {
        None = 0,
        Stay = 1,        ///< The user has unmarked it.
        Keeper = 2,      ///< The user has made it the keeper of its group.
        Remove = 3,      ///< The user has marked it by hand.
        SmallerCopy = 4, ///< The user has asked for smaller copies to be marked, and it was proven to be one.
    };

    Kind kind = Kind::None;
    ContentHash keeper; ///< For the last two kinds. The mark lapses unless a file with these bytes stays.

    friend bool operator==(const Choice&, const Choice&) = default;
};

/// A Choice, and the file that it is about. It lapses when the file's bytes change.
struct FileChoice {
    ContentHash hash;
    Path path;
    std::int64_t identity = 0; ///< As in Photo. It finds the file again after a move.
    Choice choice;
};

} // namespace tinct
