#pragma once

#include "core/base/Job.h"

namespace tinct {

class Storage;
class WriterLock;

/// Erases the paths of the folders that have been removed from the library, wherever Tinct wrote them: in category
/// decisions and saved searches, which both stay, in the backups in the library's folder, in the history of the file
/// dialogs, and in the catalog's free pages and log. Paths that another folder of the library covers are left.
///
/// Throws Error if it cannot finish. The catalog remembers what is left to do.
void eraseForgottenPaths(Storage& storage, const WriterLock& lock, const Job& job);

/// Finishes what a crash or a full disk has interrupted, if that is possible by now.
void resumeErasing(Storage& storage, const WriterLock& lock, const Job& job);

} // namespace tinct
