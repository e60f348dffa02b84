#pragma once

#include "core/library/duplicates/PhotoGroup.h"

/// The one place that decides which files may go to the trash. Nothing here touches the disk or the catalog.
///
/// There are three tiers. A file with the same bytes as its keeper is marked at first. A proven smaller copy is marked
/// when the user asks for those. Anything else is marked by hand. In each tier, where the files live can hold one back.
namespace tinct {

/// Why not even the user may remove `file` in favor of `keeper`, or Hold::None.
[[nodiscard]] Hold barrierBetween(const GroupMember& file, const GroupMember& keeper);

/// Why `file` is not marked unless the user does so by hand, though `keeper` has all that it has; or Hold::None.
[[nodiscard]] Hold reservationBetween(const GroupMember& file, const GroupMember& keeper);

/// Sets the group's keeper and each member's verdict, from the members' facts and the user's choices.
/// The keeper of a marked member is never marked.
void applyPolicy(PhotoGroup& group);

/// Changes the user's choices in a group, and applies the policy again.
void setMarked(PhotoGroup& group, std::size_t member, bool isMarked);
void setKeeper(PhotoGroup& group, std::size_t member);

/// Unmarks every member, or else returns to the marks that the group had at first. A chosen keeper remains.
void resetMarks(PhotoGroup& group, bool marksIdentical);

/// A few words for a list, such as "On another disk", and a sentence that also says what the user can do.
[[nodiscard]] QString displayName(Hold hold);
[[nodiscard]] QString explanation(Hold hold);

/// What the user should know before deciding on a member: why it is not marked, and whether it may be damaged.
[[nodiscard]] QString noteOn(const PhotoGroup& group, std::size_t member);

} // namespace tinct
