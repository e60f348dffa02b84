#pragma once

#include "core/base/Path.h"

/// The desktop's trash, by the freedesktop.org Trash specification 1.0. Qt's own cannot take names that are not UTF-8,
/// and where it cannot make a trash, Qt 6.4 moves the file into the working folder and reports success.
namespace tinct {

/// A file's path as the trash records it: the links that lead to its folder are followed, but not the file itself.
[[nodiscard]] Path recordedPlace(const Path& path);

/// Renames a file or a link into the trash of its disk, and returns its place there. Nothing is ever copied, deleted or
/// overwritten. Where there is no trash, it throws Error and leaves the file.
Path moveToTrash(const Path& path);

/// Whether what moveToTrash() made of `original` is still at `trashed`.
[[nodiscard]] bool isInTrash(const Path& trashed, const Path& original);

/// Where a file in a disk's own trash is, now that `place` names its folder on that disk, which may be mounted
/// elsewhere.
[[nodiscard]] Path followTrashed(const Path& trashed, const Path& place);

/// Whether the disk of that trash is mounted and answers, so that a file which is not found there is really gone.
[[nodiscard]] bool canReachTrash(const Path& trash);

/// Undoes moveToTrash(). Throws Error if another file has taken the place meanwhile.
void restoreFromTrash(const Path& trashed, const Path& place);

/// The trash that holds what moveToTrash() returned.
[[nodiscard]] Path trashHolding(const Path& trashed);

/// This user's trash on the disk that is mounted at `top`. It is created if need be. Throws Error.
[[nodiscard]] Path trashOfDisk(const Path& top);

} // namespace tinct
