#pragma once

#include <QImage>
#include <QPainter>

namespace tinct::test {

/// `image` after `paint(QPainter&)`, which starts with smooth edges and no pen.
template <typename Paint>
[[nodiscard]] QImage painted(QImage image, Paint paint)
{
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    paint(painter);
    painter.end();
    return image;
}

[[nodiscard]] inline QImage pasted(const QImage& below, const QImage& above, QPoint corner)
{
    return painted(below, [&](QPainter& painter) { painter.drawImage(corner, above); });
}

} // namespace tinct::test
