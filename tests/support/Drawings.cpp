#include "tests/support/Drawings.h"

#include "tests/support/Scenes.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace tinct::test {
namespace {

/// All three have about the area of the unit circle.
QPolygonF outlineOf(Figure figure)
{
    const int corners = figure == Figure::Star ? 10 : figure == Figure::Circle ? 48 : 3;
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double radius = figure == Figure::Circle ? 1 : figure == Figure::Star && corner % 2 == 1 ? 0.68 : 1.55;
        const double angle = 2 * std::numbers::pi * corner / corners;
        outline << radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    return outline;
}

} // namespace

QImage drawing(const std::vector<ColoredFigure>& figures, std::uint32_t seed)
{
    constexpr int columns = 4;
    constexpr int pitch = 80;
    constexpr int placeCount = 2 * columns;
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> jitter(-1, 1);
    std::array<int, placeCount> places{};
    std::iota(places.begin(), places.end(), 0);
    std::ranges::shuffle(places, random);

    QImage image = flat(QColor(70, 70, 70), {columns * pitch, 2 * pitch});
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (std::size_t index = 0; index < places.size(); ++index) {
        const auto& [figure, color] = figures[index % figures.size()];
        const int row = places[index] / columns;
        painter.resetTransform();
        painter.translate((places[index] % columns + 0.5) * pitch + 5 * jitter(random),
                          (row + 0.5) * pitch + 5 * jitter(random));
        painter.rotate(40 * jitter(random));
        const double size = 19 + 3 * jitter(random);
        painter.scale(size, size);
        painter.setBrush(color);
        painter.drawPolygon(outlineOf(figure));
    }
    return image;
}

} // namespace tinct::test
