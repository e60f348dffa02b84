#pragma once

#include "core/library/indexing/Indexing.h"
#include "core/library/searching/Search.h"
#include "tests/support/TempFolder.h"

namespace tinct::test {

/// An empty library beside a folder for its photos. Names are relative to that folder.
struct TestLibrary {
    TestLibrary();

    /// Saves a small test::scene().
    Path add(const Path& name, std::uint32_t seed) const;

    /// Saves scenes 0 to `count - 1` as "<folder>/<seed>.jpg".
    void addMany(const Path& folder, int count) const;

    [[nodiscard]] Path operator/(const Path& name) const { return photos / name; }

    /// Adds the photo folder if it is new, and rescans.
    IndexReport index(IndexDepth depth = IndexDepth::Full);

    [[nodiscard]] QStringList names(const std::vector<SearchResult>& results) const;
    [[nodiscard]] QStringList list(const PhotoFilter& filter = {}, PhotoOrder order = PhotoOrder::Name);

    /// The results for the picture that add() makes of `seed`, as image data.
    [[nodiscard]] std::vector<SearchResult> searchFor(std::uint32_t seed, std::size_t top = 100,
                                                      SearchMethod method = SearchMethod::Best);

    TempFolder temp;
    Path photos = temp / "photos";
    Library library{temp / "library"};
};

/// The counts that are not zero, such as "added 2, decoded 2", so that one comparison checks them all.
[[nodiscard]] QString summary(const IndexReport& report);

/// Each result's file name, score and relation.
[[nodiscard]] QStringList summary(const std::vector<SearchResult>& results);

/// The message of the Error that `work` throws, or an empty string.
[[nodiscard]] QString errorOf(const std::function<void()>& work);

} // namespace tinct::test
