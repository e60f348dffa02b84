#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace tinct {

/// The files that belong with a photo, as paths from its directory. A cleanup never parts them.
struct Companions {
    /// The files that are no photos: XMP and other edits, Takeout's JSON, a Live Photo's clip, a voice note, a THM.
    std::vector<std::string> sidecars;

    /// The photos that are its other half: its RAW file or the JPEG of that, and those that share a sidecar with it.
    std::vector<std::string> partners;

    [[nodiscard]] bool isEmpty() const { return sidecars.empty() && partners.empty(); }

    friend bool operator==(const Companions&, const Companions&) = default;
};

/// Sorts out the names in one directory, and the paths of files near it. The result has an entry for each photo that
/// has any companion.
[[nodiscard]] std::map<std::string, Companions> findCompanions(std::span<const std::string> names);

} // namespace tinct
