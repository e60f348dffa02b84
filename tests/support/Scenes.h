#pragma once

#include <QImage>

#include <cstdint>

namespace tinct::test {

/// A made-up photo, textured enough for local features, whose colors and shapes follow from `seed` alone.
[[nodiscard]] QImage scene(std::uint32_t seed, QSize size = {480, 360});

[[nodiscard]] QImage flat(const QColor& color, QSize size = {64, 48});

} // namespace tinct::test
