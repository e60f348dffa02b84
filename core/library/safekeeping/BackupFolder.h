#pragma once

#include "core/base/FileDescriptor.h"

#include <QDateTime>

/// The names in a library's backups/ folder. Each holds its time, so that neither copying nor rewriting changes that.
namespace tinct::backupFolder {

/// Files, the oldest first.
[[nodiscard]] std::vector<Path> automaticBackups(const Path& library);

/// Folders, the oldest first.
[[nodiscard]] std::vector<Path> replacedLibraries(const Path& library);

/// A path for one more of either. It is the newest even if the clock has been put back.
[[nodiscard]] Path nextAutomaticBackup(const Path& library);
[[nodiscard]] Path nextReplacedLibrary(const Path& library);

[[nodiscard]] QDateTime timeOf(const Path& entry);

/// Creates the folder, and waits until nobody else is changing it.
[[nodiscard]] FileDescriptor lock(const Path& library);

} // namespace tinct::backupFolder
