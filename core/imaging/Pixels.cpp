#include "core/imaging/Pixels.h"

#include "core/imaging/MatView.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Srgb.h"

#include <QBuffer>
#include <QColorSpace>
#include <opencv2/imgproc.hpp>

namespace tinct {
namespace {

// Tinct runs a picture on each core, so OpenCV's own threads would only get in the way.
[[maybe_unused]] const bool openCvIsSerial = (cv::setNumThreads(0), true);

QImage enlarged(const QImage& pixels, QSize size)
{
    const bool hasAlpha = pixels.hasAlphaChannel();
    cv::Mat source;
    if (hasAlpha) {
        cv::cvtColor(matView(pixels), source, cv::COLOR_RGBA2mRGBA);
    } else {
        source = matView(pixels);
    }
    QImage result(size, pixels.format());
    cv::Mat target(size.height(), size.width(), CV_8UC4, result.bits());
    cv::resize(source, target, target.size(), 0, 0, cv::INTER_LINEAR);
    if (hasAlpha) {
        cv::cvtColor(target, target, cv::COLOR_mRGBA2RGBA);
    }
    return result;
}

} // namespace

QImage normalized(const QImage& image)
{
    if (image.isNull()) {
        return {};
    }
    const QByteArray profile = image.colorSpace().iccProfile();
    return toSrgb(shrinkImage(image, image.size()), {.profile = Bytes(profile.begin(), profile.end())});
}

QImage resized(const QImage& pixels, QSize size)
{
    if (pixels.isNull() || size.isEmpty()) {
        return {};
    }
    const QSize smaller = size.boundedTo(pixels.size());
    const QImage reduced = smaller == pixels.size() ? pixels : toSrgb(shrinkImage(pixels, smaller), {});
    return smaller == size ? reduced : enlarged(reduced, size);
}

QImage shrunk(const QImage& pixels, int longSide)
{
    return resized(pixels, fitted(pixels.size(), longSide));
}

Bytes encodePng(const QImage& pixels)
{
    QBuffer buffer;
    pixels.save(&buffer, "PNG");
    return {buffer.data().begin(), buffer.data().end()};
}

} // namespace tinct
