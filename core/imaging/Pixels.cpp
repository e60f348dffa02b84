#include "core/imaging/Pixels.h"

#include "core/imaging/MatView.h"

#include <QBuffer>
#include <QColorSpace>
#include <opencv2/imgproc.hpp>

namespace tinct {

QImage normalized(const QImage& image)
{
    QImage pixels = image.convertToFormat(QImage::Format_RGBA8888);
    if (pixels.colorSpace().isValid()) {
        pixels.convertToColorSpace(QColorSpace::SRgb);
    }
    pixels.setColorSpace({});
    for (int y = 0; y < pixels.height(); ++y) {
        for (int x = 0; x < pixels.width(); ++x) {
            if (pixels.constScanLine(y)[4 * x + 3] != 255) {
                return pixels;
            }
        }
    }
    pixels.reinterpretAsFormat(QImage::Format_RGBX8888);
    return pixels;
}

QImage resized(const QImage& pixels, QSize size)
{
    if (pixels.size() == size) {
        return pixels;
    }
    const QImage source =
        pixels.hasAlphaChannel() ? pixels.convertToFormat(QImage::Format_RGBA8888_Premultiplied) : pixels;
    QImage result(size, source.format());
    cv::Mat target = matView(result);
    const bool shrinks = size.width() <= pixels.width() && size.height() <= pixels.height();
    cv::resize(matView(source), target, target.size(), 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_LINEAR);
    return result.convertToFormat(pixels.format());
}

QImage shrunk(const QImage& pixels, int longSide)
{
    if (std::max(pixels.width(), pixels.height()) <= longSide) {
        return pixels;
    }
    return resized(pixels, pixels.size().scaled(longSide, longSide, Qt::KeepAspectRatio).expandedTo({1, 1}));
}

Bytes encodePng(const QImage& pixels)
{
    QBuffer buffer;
    pixels.save(&buffer, "PNG");
    return {buffer.data().begin(), buffer.data().end()};
}

} // namespace tinct
