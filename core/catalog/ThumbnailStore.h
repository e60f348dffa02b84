#pragma once

#include "core/base/Pool.h"
#include "core/catalog/ThumbnailFile.h"

namespace tinct {

class Storage;

/// A library's encoded thumbnails, for any thread. They are in a database of their own, and the catalog has their
/// checksums. Those of offline photos cannot be made again, so damage never costs more than what it hit.
///
/// Whoever changes them holds the WriterLock.
class ThumbnailStore {
public:
    explicit ThumbnailStore(Storage& storage);

    /// Empty if it is lost or damaged, which the storage is told. It never writes.
    [[nodiscard]] Bytes get(ContentId content);

    /// What is intact and where it belongs, without any attempt at recovery.
    [[nodiscard]] Bytes find(const catalog::Checksums& checksums);

    /// Stores the thumbnails of contents that were just added to `catalog`, and their checksums in its transaction.
    void put(Database& catalog, Thumbnails thumbnails);

    /// No trace stays in the file.
    void remove(std::span<const ContentId> contents);

    /// Removes those that a crash kept from reaching the catalog, whose highest id is `last`.
    void removeAfter(ContentId last);

    /// If the database's structure is damaged, replaces it with one that has every thumbnail that is still intact.
    void salvageIfDamaged(const Job& job);

private:
    [[nodiscard]] Pool<ThumbnailFile>::Lease open(Database::Mode mode);
    void change(const std::function<void(ThumbnailFile&)>& work);

    Storage& m_storage;
    Path m_path;
    Pool<ThumbnailFile> m_connections;
};

} // namespace tinct
