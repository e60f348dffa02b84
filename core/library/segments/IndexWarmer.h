#pragma once

#include "core/library/Library.h"

#include <thread>

namespace tinct {

/// Reads a library's search index from the disk on a thread of its own, so that the first search of the day is as quick
/// as the next. It starts once the window has had a moment for itself, and stops when destroyed.
class IndexWarmer {
public:
    explicit IndexWarmer(Library& library);

private:
    std::jthread m_thread;
};

} // namespace tinct
