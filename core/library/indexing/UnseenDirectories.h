#pragma once

#include "core/library/indexing/Scanner.h"

#include <map>

namespace tinct {

/// The known directories of one of the library's folders that a scan has not come to yet. Each is taken out once, and
/// what becomes of it goes into the scan.
class UnseenDirectories {
public:
    /// Those of another of the library's folders that lies inside are left out.
    UnseenDirectories(Database& database, const Path& folder, Scan& scan);

    /// Null if the directory is not known, or was seen.
    [[nodiscard]] const catalog::KnownDirectory* find(const Path& path) const;

    /// One with none of the others above it. Null if all were seen.
    [[nodiscard]] const catalog::KnownDirectory* topmost() const;

    [[nodiscard]] bool havePhotosWithin(const Path& top) const;

    /// Takes it out without a word to the scan.
    std::optional<catalog::KnownDirectory> take(const Path& path);

    /// Adds a directory to the scan as it is now, and returns what was known of it.
    std::optional<catalog::KnownDirectory> record(const catalog::Directory& directory);

    /// Keeps all that is known at and below `top`. With a `problem`, it is also listed among the skipped.
    void markOffline(const Path& top, const QString& problem);

    /// All that is known at and below `top` is gone.
    void discard(const Path& top);

    void discardFilesIn(DirectoryId directory);

private:
    [[nodiscard]] std::vector<catalog::KnownDirectory> within(const Path& top) const;

    Database& m_database;
    Scan& m_scan;
    std::map<std::string, catalog::KnownDirectory> m_byPath;
};

} // namespace tinct
