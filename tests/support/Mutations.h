#pragma once

#include "core/base/Bytes.h"

#include <functional>

namespace tinct::test {

/// Fuzzes a parser with seeded mutations of `valid`: changed bytes, extreme integers and cuts. `parse` may return or
/// throw Error; anything else fails the test. Returns how many were refused. TINCT_FUZZ_ROUNDS overrides `rounds`.
int fuzz(ByteView valid, const std::function<void(ByteView)>& parse, int rounds = 300);

} // namespace tinct::test
