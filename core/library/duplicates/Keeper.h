#pragma once

#include "core/library/duplicates/PhotoGroup.h"

namespace tinct {

/// Puts the member that is most worth keeping first and says why. The rest follow by relation, then by time and path.
void chooseKeeper(PhotoGroup& group);

} // namespace tinct
