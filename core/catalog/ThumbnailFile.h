#pragma once

#include "core/catalog/Checksums.h"
#include "core/catalog/ThumbnailPages.h"

namespace tinct {

using Thumbnails = std::span<const std::pair<ContentId, ByteView>>;

/// A connection to a database with a table of thumbnails, for one thread at a time. Opening and reading it change
/// nothing, however damaged it is.
class ThumbnailFile {
public:
    ThumbnailFile(const Path& path, Database::Mode mode);

    /// Empty if SQLite finds none, or none with the right checksum.
    [[nodiscard]] Bytes find(ContentId content, catalog::Checksum checksum);

    /// The same, but it also looks where SQLite no longer can. The first time that it has to, it reads the whole file.
    [[nodiscard]] Bytes recover(ContentId content, catalog::Checksum checksum, const Job& job = {});

    /// Whether the database's structure is in order. This reads the whole file.
    [[nodiscard]] bool isSound(const Job& job);

    [[nodiscard]] std::uint64_t size() const;
    [[nodiscard]] bool hasMoved() { return m_database.hasMoved(); }

    void put(Thumbnails thumbnails);

    /// Puts what `source` has for each of `contents` into a file that nobody else has open. Returns the contents for
    /// which it had nothing.
    std::vector<ContentId> fill(std::span<const catalog::Checksums> contents,
                                const std::function<Bytes(const catalog::Checksums&)>& source, const Job& job);

    /// No trace stays in the file.
    void remove(std::span<const ContentId> contents);

    [[nodiscard]] std::vector<ContentId> contentsAfter(ContentId last);

private:
    void prepareToWrite();

    Database m_database;
    std::optional<ThumbnailPages> m_pages;
    bool m_isPreparedToWrite = false;
};

} // namespace tinct
