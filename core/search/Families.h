#pragma once

#include "core/search/PhotoLink.h"

#include <map>
#include <span>
#include <vector>

namespace tinct {

/// The user's word that some photos do not belong together.
enum class DecisionId : std::int64_t {};

/// For each decision about a content, the side that it is on. Contents on different sides are never in one group.
using Sides = std::map<DecisionId, int>;

/// What grouping needs to know of a content.
struct LinkedContent {
    ContentId id{};
    ContentHash hash; ///< Settles ties, so that the groups do not depend on the order of indexing.
    QDateTime captured;
    Sides sides;
};

/// A content's place among its duplicates. Each number is shared by the contents that it joins.
struct Kin {
    std::size_t family = 0;    ///< One picture, with all its copies and edits.
    std::size_t version = 0;   ///< Copies of each other.
    bool isWhole = true;       ///< Neither a crop nor a framing of another in its family.
    std::size_t exposure = 0;  ///< A family and its RAW file.
    std::size_t series = 0;    ///< Families that are similar shots.
    bool isCutShort = false;   ///< See LinkKind::Damaged.
    bool mayBeDamaged = false; ///< See LinkKind::FewBytesApart.
};

/// A Kin for each content. Links to other contents are ignored.
///
/// Links do not simply chain. A crop has one original, however many photos it fits; a picture that holds two different
/// photos joins neither; and no family has two capture times.
[[nodiscard]] std::vector<Kin> findFamilies(std::span<const LinkedContent> contents, std::span<const PhotoLink> links);

} // namespace tinct
