#pragma once

#include "core/base/Job.h"
#include "core/catalog/Database.h"

namespace tinct {

/// A file to restore from, which has been checked: a backup, a copy of a library.db, or a backup from before an
/// upgrade.
class BackupSource {
public:
    /// A library's folder stands for its library.db. Throws Error if the file is missing, foreign, damaged, cut short,
    /// or from a newer version.
    BackupSource(const Path& file, const Job& job);

    /// False if it holds only what the user entered.
    [[nodiscard]] bool isWholeLibrary() const { return m_isWholeLibrary; }

    /// The database with the thumbnails that belong to it. Empty if there is none.
    [[nodiscard]] const Path& thumbnails() const { return m_thumbnails; }

    /// Writes what it holds as a catalog of the latest schema version. It may leave other files beside that.
    void extractCatalog(const Path& target, const Job& job);

private:
    void check(const Job& job);

    Database m_database;
    int m_version = 0;
    bool m_isWholeLibrary = false;
    Path m_thumbnails;
};

} // namespace tinct
