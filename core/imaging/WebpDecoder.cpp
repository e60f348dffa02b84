#include "core/imaging/Decoders.h"
#include "core/imaging/Owned.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/inventory/FileParts.h"

#include <webp/decode.h>
#include <webp/demux.h>

namespace tinct {
namespace {

/// libwebp shrinks by area as it decodes.
QImage decodeStill(ByteView file, QSize size, QSize target, bool hasAlpha)
{
    QImage pixels(target, hasAlpha ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
    checkMemory(!pixels.isNull());
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    config.options.use_scaling = target != size;
    config.options.scaled_width = target.width();
    config.options.scaled_height = target.height();
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {pixels.bits(), int(pixels.bytesPerLine()), std::size_t(pixels.sizeInBytes())};
    const VP8StatusCode status = WebPDecode(file.data(), file.size(), &config);
    checkMemory(status != VP8_STATUS_OUT_OF_MEMORY);
    if (status != VP8_STATUS_OK) {
        throw unreadable("WebP");
    }
    return pixels;
}

/// A frame may cover only part of the canvas.
QImage decodeFirstFrame(const WebPData& data, QSize size, QSize target)
{
    const Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
    std::uint8_t* canvas = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &canvas, &time) == 0) {
        throw unreadable("WebP");
    }
    Shrinker shrinker(size, target, {.alpha = RowFormat::Alpha::Straight});
    shrinker.addRows(canvas, 4 * std::ptrdiff_t(size.width()), size.height());
    return shrinker.take();
}

} // namespace

Decoded decodeWebp(ByteView file, const DecodeOptions& options)
{
    const WebPData data{file.data(), file.size()};
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data(), file.size(), &features) != VP8_STATUS_OK) {
        throw unreadable("WebP");
    }
    FileParts parts = webpParts(file);
    Decoded result{.format = "WebP",
                   .size = parts.size,
                   .color = std::move(parts.color),
                   .metadata = readPhotoMetadata(std::move(parts.metadata))};

    const QSize target = fitted(result.size, options.atMost);
    if (features.has_animation != 0) {
        reserveMemory(12 * areaOf(result.size), options); // Two canvases and a frame.
        result.pixels = decodeFirstFrame(data, result.size, target);
    } else {
        constexpr int lossy = 1; // Only such a picture, without alpha, is decoded row by row.
        reserveMemory(features.format == lossy && features.has_alpha == 0 ? 0 : 5 * areaOf(result.size), options);
        result.pixels = decodeStill(file, result.size, target, features.has_alpha != 0);
    }
    return result;
}

} // namespace tinct
