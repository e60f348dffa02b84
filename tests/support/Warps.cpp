#include "tests/support/Warps.h"

#include <QBuffer>
#include <QPainter>

namespace tinct::test {

Warp warped(const QImage& pixels, double degrees, double zoom, double slant)
{
    const QPointF center = QRectF(pixels.rect()).center();
    QTransform transform = QTransform::fromTranslate(center.x(), center.y());
    transform.rotate(degrees).scale(zoom * slant, zoom).translate(-center.x(), -center.y());

    QImage frame(pixels.size(), pixels.format());
    frame.fill(Qt::gray);
    QPainter painter(&frame);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform(transform);
    painter.drawImage(0, 0, pixels);
    painter.end();
    return {frame, QTransform::fromTranslate(0.5, 0.5) * transform * QTransform::fromTranslate(-0.5, -0.5)};
}

QImage throughJpeg(const QImage& pixels, int quality)
{
    QBuffer buffer;
    pixels.save(&buffer, "JPEG", quality);
    return QImage::fromData(buffer.data()).convertToFormat(QImage::Format_RGBX8888);
}

} // namespace tinct::test
