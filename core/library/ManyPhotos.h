#pragma once

#include "core/library/Library.h"

namespace tinct {

/// As Library::photos(), for more files than should be in memory at once. It can be cancelled.
void forEachPhoto(Library& library, std::span<const FileId> files, const Job& job,
                  const std::function<void(Photo&&)>& use);

} // namespace tinct
