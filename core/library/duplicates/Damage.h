#pragma once

#include "core/library/Library.h"

namespace tinct {

/// Ties each file that was cut short or has rotted to its whole twin, among the contents that are new since the last
/// call and up to `last`. Damage can change a picture beyond recognition, so this compares bytes and not pictures.
/// Returns how many such pairs it found.
std::int64_t linkDamagedContents(Library& library, ContentId last, const Job& job);

} // namespace tinct
