#pragma once

#include "core/base/Pool.h"
#include "core/catalog/Database.h"
#include "core/catalog/ThumbnailStore.h"

#include <atomic>
#include <set>

namespace tinct {

/// A library's folder, and connections to its databases for any thread. Nothing is created until something is written.
///
/// It stays with the catalog that it first saw. In a restored one the same ids may stand for other photos, so after a
/// restore every call throws Error, and the library must be opened again.
class Storage {
public:
    using Connection = Pool<Database>::Lease;

    explicit Storage(const Path& folder);

    [[nodiscard]] const Path& folder() const { return m_folder; }

    /// False for a library that has not been started yet. Throws Error for one that has lost its catalog.
    [[nodiscard]] bool exists() const;

    /// Whether the catalog has been replaced or removed since it was first used. It never throws.
    [[nodiscard]] bool isReplaced() const;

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

    /// Whether `bytes`, read through `database`, are a content's colors or features as they were stored. Notes the
    /// damage if they are not.
    [[nodiscard]] bool isIntact(Database& database, ContentId content, catalog::Checksum catalog::Checksums::* part,
                                ByteView bytes);

    /// A read never writes, so the damage that it meets is kept in memory, for the next indexing run to take.
    void noteDamage(ContentId content);
    [[nodiscard]] bool hasNotedDamage();
    [[nodiscard]] std::set<ContentId> takeNotedDamage();

    /// Whether a user_* table was changed through this object since takeUserChanges() was last called.
    [[nodiscard]] bool hasUserChanges() const { return m_hasUserChanges; }
    [[nodiscard]] bool takeUserChanges() { return m_hasUserChanges.exchange(false); }

    /// Whether anything has been written through this object.
    [[nodiscard]] bool hasWritten() const { return m_hasWritten; }

private:
    [[nodiscard]] Connection connect();
    void stayWith(std::uint64_t inode) const;

    Path m_folder;
    mutable std::atomic<std::uint64_t> m_catalogInode = 0; ///< 0 until a catalog has been seen or missed.
    std::atomic<bool> m_hasUserChanges = false;
    std::atomic<bool> m_hasWritten = false;
    std::mutex m_damageMutex;
    std::set<ContentId> m_notedDamage;
    Pool<Database> m_connections;
    Pool<Database> m_standIns;
    ThumbnailStore m_thumbnails;
};

namespace catalog {

[[nodiscard]] std::int64_t revision(Database& database);

} // namespace catalog
} // namespace tinct
