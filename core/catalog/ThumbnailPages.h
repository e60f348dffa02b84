#pragma once

#include "core/base/Bytes.h"
#include "core/base/Job.h"

#include <map>

namespace tinct {

/// Finds thumbnails in a database that SQLite cannot read. One lost page near the root of the table hides all that is
/// below it, so this looks at every page for leaves of the table (https://sqlite.org/fileformat2.html, section 1.6).
class ThumbnailPages {
public:
    static constexpr std::size_t pageSize = 4096;

    /// Fills a span from an offset in the file, and returns whether it could.
    using Read = std::function<bool(std::uint64_t, std::span<std::uint8_t>)>;

    ThumbnailPages(Read read, std::uint64_t fileSize, const Job& job);

    /// All that claims to be a content's thumbnail. Any of it may be damaged.
    [[nodiscard]] std::vector<Bytes> candidates(ContentId content) const;

private:
    /// Empty if it cannot be read. The first page has the number 1.
    [[nodiscard]] Bytes page(std::uint64_t number) const;

    Read m_read;
    std::multimap<ContentId, std::uint64_t> m_leaves; ///< The numbers of the pages that have a row of each content.
};

} // namespace tinct
