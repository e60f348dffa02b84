#pragma once

#include <functional>

namespace tinct::test {

/// Runs `check` once for each instruction set that this machine has, with run-time dispatch held to that one.
void forEachSimdTarget(const std::function<void()>& check);

} // namespace tinct::test
