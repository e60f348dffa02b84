#pragma once

#include "core/base/Path.h"

#include <map>
#include <set>

/// The desktop's trash, by the freedesktop.org Trash specification 1.0. Qt's own cannot take names that are not UTF-8,
/// and where it cannot make a trash, Qt 6.4 moves the file into the working folder and reports success.
namespace tinct {

/// A file's path as the trash records it: the links that lead to its folder are followed, but not the file itself.
[[nodiscard]] Path recordedPlace(const Path& path);

/// Chooses where in the trash files will go. That is a step of its own, so that a move can be recorded before it is
/// made.
class TrashNames {
public:
    /// A free name in the trash of the file's disk, which is created if need be. Throws Error if there can be none.
    [[nodiscard]] Path choose(const Path& path);

private:
    std::map<Path, Path> m_trashOfFolder;
    std::set<Path> m_given;
};

/// Renames a file or a link to the name that TrashNames chose. Nothing is ever copied, deleted or overwritten. If that
/// cannot be done, it throws Error and leaves the file.
void moveToTrash(const Path& path, const Path& trashed);

/// Whether what moveToTrash() made of `original` is still at `trashed`.
[[nodiscard]] bool isInTrash(const Path& trashed, const Path& original);

/// Removes the trash's note about a file that is not there, which a move or a restoring leaves if it is interrupted.
void removeStrayNote(const Path& trashed, const Path& original);

/// Where a file in a disk's own trash is, now that `place` names its folder on that disk, which may be mounted
/// elsewhere.
[[nodiscard]] Path followTrashed(const Path& trashed, const Path& place);

/// Whether the disk of that trash is mounted and answers, so that a file which is not found there is really gone.
[[nodiscard]] bool canReachTrash(const Path& trash);

/// Undoes moveToTrash(). Throws Error if another file has taken the place meanwhile.
void restoreFromTrash(const Path& trashed, const Path& place);

/// The trash that a name from TrashNames is in.
[[nodiscard]] Path trashHolding(const Path& trashed);

/// This user's trash on the disk that is mounted at `top`. It is created if need be. Throws Error.
[[nodiscard]] Path trashOfDisk(const Path& top);

/// Whether anything has this name, be it a link that leads nowhere.
[[nodiscard]] bool isNameTaken(const Path& path);

} // namespace tinct
