#pragma once

#include <QColor>
#include <QImage>

#include <cstdint>
#include <vector>

namespace tinct::test {

enum class Figure { Star, Circle, Triangle };

struct ColoredFigure {
    Figure figure;
    QColor color;
};

/// A child's drawing, as in figure 2 of van de Weijer and Khan: a few of each figure on gray, placed by `seed`.
[[nodiscard]] QImage drawing(const std::vector<ColoredFigure>& figures, std::uint32_t seed);

} // namespace tinct::test
