#include "tests/support/Scenes.h"

#include <QPainter>
#include <QRandomGenerator>

namespace tinct::test {

QImage scene(std::uint32_t seed, QSize size)
{
    constexpr int shapeCount = 400;
    QRandomGenerator random(seed);
    QList<QColor> colors;
    for (int i = 0; i < 5; ++i) {
        colors.append(QColor::fromHsv(random.bounded(360), random.bounded(40, 230), 60 + 45 * i));
    }

    QImage image = flat(colors[2], size);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.scale(size.width() / 480.0, size.height() / 360.0);
    for (int i = 0; i < shapeCount; ++i) {
        const double reach = 8 + 600.0 / (i + 6); // Large shapes first, so that small ones stay visible.
        const QPointF center{random.bounded(480.0), random.bounded(360.0)};
        QPolygonF corners;
        for (int corner = 0; corner < 4; ++corner) {
            corners << center + reach * QPointF{random.bounded(2.0) - 1, random.bounded(2.0) - 1};
        }
        const QColor color = colors[random.bounded(colors.size())];
        painter.setBrush(color.lighter(random.bounded(85, 115)));
        if (i % 3 == 0) {
            painter.drawEllipse(corners.boundingRect());
        } else {
            painter.drawPolygon(corners);
        }
    }
    return image;
}

QImage flat(const QColor& color, QSize size)
{
    QImage image(size, color.alpha() == 255 ? QImage::Format_RGBX8888 : QImage::Format_RGBA8888);
    image.fill(color);
    return image;
}

} // namespace tinct::test
