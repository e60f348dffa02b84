#pragma once

#include "core/library/Library.h"

#include <QDateTime>

namespace tinct {

/// Writes all of a library but its search index into one file, as it is at one moment. Others may use and change the
/// library meanwhile. The only file that it replaces is an earlier backup. Returns the number of photos in it.
std::int64_t backUpLibrary(Library& library, const Path& file, const Job& job = {});

/// A backup that Tinct has made by itself, in the library's folder.
struct StoredBackup {
    enum class Kind {
        Automatic,       ///< What the user had entered.
        BeforeUpgrade,   ///< The same, from before the library's format changed.
        ReplacedLibrary, ///< A whole library that a restore has replaced.
    };

    Path file;
    Kind kind = Kind::Automatic;
    QDateTime time;
    bool isDamaged = false;
    std::int64_t folders = 0;
    std::int64_t categories = 0;
    std::int64_t entries = 0; ///< The rows of all user tables, those two included.
};

/// The newest first. This works however damaged the library is.
[[nodiscard]] std::vector<StoredBackup> storedBackups(const Path& libraryFolder);

/// What a backup is and holds, for a list. Its time and file are not part of that.
[[nodiscard]] QString describe(const StoredBackup& backup);

} // namespace tinct
