#pragma once

#include "core/base/Ids.h"

#include <QDateTime>

namespace tinct {

/// How two contents belong together. The values are stored.
enum class LinkKind : std::uint8_t {
    SamePixels = 0, ///< A copy that differs in its metadata at most.
    Copy = 1,
    SameFrame = 2, ///< An edit of the whole picture: recolored, marked, mirrored or turned.
    Crop = 3,      ///< `inner` was cut out of `outer`.
    Inset = 4,     ///< `inner` was set into `outer`, which is a border, a screenshot or a collage.
    SimilarShot = 5,
    RawPair = 6,       ///< A RAW file and a picture developed from it.
    Damaged = 7,       ///< `inner` is what is left of `outer` after it was cut short or partly overwritten.
    FewBytesApart = 8, ///< A few bytes of picture data differ, and nothing tells which of the two files is intact.
};

/// The kinds up to this one are found by comparing pictures, and make two contents duplicates.
constexpr LinkKind lastDuplicateKind = LinkKind::Inset;

/// What comparing two contents has shown.
struct PhotoLink {
    ContentId inner{}; ///< Which is which matters only for a crop, an inset and damage.
    ContentId outer{};
    LinkKind kind = LinkKind::Copy;
    int strength = 0; ///< The features that align.
    float share = 1;  ///< Of `outer`, the part that `inner` covers.
};

/// Whether two cameras' clocks prove two exposures. Editors often drop the fraction of a second, so none is no proof.
[[nodiscard]] inline bool areDifferentMoments(const QDateTime& first, const QDateTime& second)
{
    if (!first.isValid() || !second.isValid()) {
        return false;
    }
    const bool haveFractions = first.time().msec() != 0 && second.time().msec() != 0;
    return haveFractions ? first != second : first.toSecsSinceEpoch() != second.toSecsSinceEpoch();
}

} // namespace tinct
