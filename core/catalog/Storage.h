#pragma once

#include "core/base/Pool.h"
#include "core/catalog/Database.h"
#include "core/catalog/ThumbnailStore.h"

namespace tinct {

/// A library's folder, and connections to its databases for any thread. Nothing is created until something is written.
class Storage {
public:
    using Connection = Pool<Database>::Lease;

    explicit Storage(const Path& folder);

    [[nodiscard]] const Path& folder() const { return m_folder; }
    [[nodiscard]] bool exists() const;

    /// The catalog, or an empty one in memory if there is none yet.
    [[nodiscard]] Connection read();

    /// The catalog, which is created if need be.
    [[nodiscard]] Connection write();

    /// Runs `change` in a transaction that also raises the library's revision, so that open windows and snapshots
    /// follow.
    void change(const std::function<void(Database&)>& change);

    /// Differs after every change(), by this process or another.
    [[nodiscard]] std::int64_t revision();

    [[nodiscard]] ThumbnailStore& thumbnails() { return m_thumbnails; }

private:
    Path m_folder;
    Pool<Database> m_connections;
    Pool<Database> m_standIns;
    ThumbnailStore m_thumbnails;
};

namespace catalog {

[[nodiscard]] std::int64_t revision(Database& database);

} // namespace catalog
} // namespace tinct
