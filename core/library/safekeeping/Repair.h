#pragma once

#include "core/library/Library.h"

namespace tinct {

class WriterLock;

/// The first step of an indexing run. It looks for damage where reads have met some, and in the next part of the
/// library; if it finds any, it looks everywhere. What is damaged is marked, so that the run extracts it again.
void findAndMarkDamage(Storage& storage, SearchIndex& index, const WriterLock& lock, const Job& job);

/// Does the same for all of the library, and returns how many contents it has marked. Throws Error if the catalog
/// itself is damaged.
std::size_t verifyLibrary(Library& library, const Job& job = {});

/// Whether reads have met damage that no indexing run has dealt with. It does not block.
[[nodiscard]] bool hasMetDamage(Library& library);

} // namespace tinct
