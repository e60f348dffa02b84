#include "core/evaluation/OpponentSift.h"

#include "core/color/PixelSample.h"

#include <algorithm>
#include <array>

namespace tinct::evaluation {
namespace {

/// A channel's weights and offset. SIFT ignores gain, so each is only scaled to fill 16 bits.
struct Channel {
    int r;
    int g;
    int b;
    int offset;
};

constexpr std::array<Channel, 3> channels{{{128, -128, 0, 0x8000}, {64, 64, -128, 0x8000}, {85, 85, 85, 0}}};

QImage planeOf(const QImage& pixels, Channel channel)
{
    QImage plane(pixels.size(), QImage::Format_Grayscale16);
    for (int y = 0; y < pixels.height(); ++y) {
        std::ranges::transform(std::span(pixelRow(pixels, y), pixels.width()),
                               reinterpret_cast<std::uint16_t*>(plane.scanLine(y)), [channel](Pixel pixel) {
                                   const auto [r, g, b] = pixel.color;
                                   return channel.offset + channel.r * r + channel.g * g + channel.b * b;
                               });
    }
    return plane;
}

} // namespace

Matrix describeOpponentSift(const QImage& pixels, std::span<const Region> regions)
{
    std::vector<Region> upright(regions.size());
    std::ranges::transform(regions, upright.begin(),
                           [](const Region& region) { return Region::circle(region.x, region.y, region.scale()); });
    Matrix descriptors(regions.size(), opponentSiftSize);
    for (Eigen::Index first = 0; const Channel channel : channels) {
        descriptors.middleCols(first, siftSize) = describeRegions(ScaleSpace(planeOf(pixels, channel)), upright);
        first += siftSize;
    }
    return descriptors;
}

} // namespace tinct::evaluation
