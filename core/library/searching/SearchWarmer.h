#pragma once

#include "core/library/Library.h"

#include <thread>

namespace tinct {

/// Starts a worker and reads the search index from the disk, on a thread of its own, so that the first search of the
/// day is as quick as the next. It begins once the window has had a moment for itself, and stops when destroyed.
class SearchWarmer {
public:
    explicit SearchWarmer(Library& library);

private:
    std::jthread m_thread;
};

} // namespace tinct
