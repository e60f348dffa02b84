#pragma once

#include "core/base/Pool.h"
#include "core/catalog/Database.h"

namespace tinct {

/// Encoded thumbnails in a database of their own, for any thread. They are derived, so a damaged database is emptied,
/// and the next indexing run fills it again.
class ThumbnailStore {
public:
    explicit ThumbnailStore(Path path);

    /// Empty if there is none.
    [[nodiscard]] Bytes get(ContentId content);

    void put(std::span<const std::pair<ContentId, ByteView>> thumbnails);

    /// No trace stays in the file.
    void remove(std::span<const ContentId> contents);

    /// Removes those that a crash kept from reaching the catalog, whose highest id is `last`.
    void removeAfter(ContentId last);

    /// The lowest and highest id here, or zeros. A reset or a power cut loses only thumbnails outside them.
    [[nodiscard]] std::pair<ContentId, ContentId> idRange();

private:
    void use(const std::function<void(Database&)>& work);

    Path m_path;
    Pool<Database> m_connections;
};

} // namespace tinct
