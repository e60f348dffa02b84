#pragma once

#include "core/library/Library.h"

#include <map>

namespace tinct::test {

struct SyntheticOptions {
    std::size_t photos = 5000;
    double duplicateShare = 0; ///< Of those: in turn an identical file, a reduced copy, a mirror image and a crop.
    bool withFeatures = true;  ///< 37 kB a photo on disk. Without them it is a library indexed by color only.
    bool withTinyThumbnails = false; ///< Saves 19 kB a photo, but copies and edits cannot be confirmed.
    std::uint32_t seed = 1;          ///< Also names the folder, so another seed adds other photos to the same library.

    [[nodiscard]] Path folder() const { return "/synthetic-photos/" + std::to_string(seed); }
};

/// Makes libraries far larger than any set of photos at hand, without decoding a file for each photo.
///
/// A made-up photo has the regions and thumbnail of a real one, features drawn from all the real ones with a quarter of
/// their bits flipped, and a blend of two real ones' colors. So words, codes and colors are spread as in real photos,
/// but no two photos show the same scene. It is for timings, and says nothing about the quality of results.
class PhotoPool {
public:
    /// Extracts up to `most` of the pictures below a folder, at 15 ms each.
    explicit PhotoPool(const Path& folder, std::size_t most = 1000);
    ~PhotoPool();

    /// Adds photos to a library and completes its search index. Their files do not exist, so a rescan finds them
    /// offline. Returns the original of each duplicate.
    std::map<Path, Path> fill(Library& library, const SyntheticOptions& options) const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace tinct::test
