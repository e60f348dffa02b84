#pragma once

#include <memory>

namespace tinct {

template <auto Release>
struct Releaser {
    void operator()(auto* handle) const { Release(handle); }
};

/// A handle from a C library, with the function that frees it.
template <typename T, auto Release>
using Owned = std::unique_ptr<T, Releaser<Release>>;

} // namespace tinct
