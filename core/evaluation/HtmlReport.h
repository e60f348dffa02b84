#pragma once

#include "core/evaluation/Report.h"

namespace tinct::evaluation {

/// A page that needs no other file and no script. It reads the photos of the worst queries again, for thumbnails.
[[nodiscard]] QByteArray htmlOf(const Report& report, std::span<const Benchmark> benchmarks);

} // namespace tinct::evaluation
