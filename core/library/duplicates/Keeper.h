#pragma once

#include "core/library/duplicates/PhotoGroup.h"

namespace tinct {

/// Puts the member that is most worth keeping first and says why. The rest follow by relation, and identical files
/// come together, the one in the best place first.
void suggestKeeper(PhotoGroup& group);

} // namespace tinct
